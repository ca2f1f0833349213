/* Reads an ONNX file into a fresh model. */
#ifndef GCOST_PARSER_ONNX_H
#define GCOST_PARSER_ONNX_H

#include "ir/model.h"
#include "parser/source.h"

gcost_status gcost_parse_onnx(const gcost_source *source, gcost_model *model, gcost_error *err);

#endif
