/* ONNX Runtime maps external weights, so only the pages that a call reads become resident. A few
 * calls read a few rows of an embedding, where a service in time reads them all. */
#ifndef GCOST_RUNNER_ONNXRUNTIME_MAPPED_H
#define GCOST_RUNNER_ONNXRUNTIME_MAPPED_H

/* Makes resident what the process maps of a file, or of a folder's files, known by the last part of
 * its path. */
void ort_touch_mapped(const char *path);

#endif
