"""Makes suite.zip, the graphs that `graphcost calibrate` times: `python -m calibration.suite`.

They are small networks of the common families, and chains of one kernel: every class of kernel, in
each type that ONNX Runtime has on a CPU. Their sizes are drawn from a fixed seed, and none is a
published model. Needs onnx and torch, at the releases that tests/requirements-all.txt names.
"""
