# Sources that the build makes: the C code for ONNX's messages, and the calibration suite's bytes.
set(onnx_messages ${PROJECT_BINARY_DIR}/generated/onnx_subset.pb-c)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${onnx_messages}.c ${onnx_messages}.h
  COMMAND ${PROTOC_C} --c_out=${PROJECT_BINARY_DIR}/generated
          --proto_path=${PROJECT_SOURCE_DIR}/parser/onnx onnx_subset.proto
  DEPENDS parser/onnx/onnx_subset.proto
  VERBATIM)
