# graphcost-cuda, if the CUDA toolkit and cuDNN are found. docs/cuda.md says how to point at them.
option(GRAPHCOST_CUDA "Build the CUDA back end, if CUDA 12 or later and cuDNN 9 are found" ON)
set(GRAPHCOST_CUDA_ARCH native CACHE STRING "The GPUs to compile for: a value of nvcc's -arch")
if(NOT GRAPHCOST_CUDA)
  return()
endif()

find_package(CUDAToolkit 12 QUIET)
set(cudnn_hints ${CUDNN_ROOT} $ENV{CUDNN_ROOT} ${CUDAToolkit_LIBRARY_ROOT} ${CUDAToolkit_TARGET_DIR})
find_path(CUDNN_INCLUDE_DIR cudnn_graph.h HINTS ${cudnn_hints} PATH_SUFFIXES include) # new in 9
find_library(CUDNN_LIBRARY libcudnn.so.9 HINTS ${cudnn_hints} PATH_SUFFIXES lib lib64)
if(NOT CUDAToolkit_NVCC_EXECUTABLE OR NOT TARGET CUDA::cublasLt OR NOT CUDNN_INCLUDE_DIR OR NOT CUDNN_LIBRARY)
  message(STATUS "The CUDA back end is left out: it needs nvcc 12 or later, cuBLASLt and cuDNN 9. See docs/cuda.md.")
  return()
endif()

find_library(CUDA_DRIVER_STUB cuda PATHS ${CUDAToolkit_LIBRARY_DIR}/stubs NO_DEFAULT_PATH) # for the tests

# All but the kernels, which the tests also compile for the CPU.
add_library(graphcost_cuda STATIC attention.c contractions.c conv.c descriptors.c device.c dnn.c
            lower.c matmul.c operands.c profile.c recording.c session.c sheet.c)
target_include_directories(graphcost_cuda SYSTEM PUBLIC ${CUDNN_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(graphcost_cuda PUBLIC graphcost_flags CUDA::cudart CUDA::cublasLt ${CUDNN_LIBRARY})

# With no GPU, nvcc takes "native" for one old architecture and PTX, which a driver older than the
# toolkit cannot compile.
set(arch ${GRAPHCOST_CUDA_ARCH})
if(arch STREQUAL native)
  execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query RESULT_VARIABLE no_gpu
                  OUTPUT_VARIABLE capabilities ERROR_QUIET)
  if(no_gpu OR NOT capabilities MATCHES "^[0-9]")
    set(arch all-major)
  endif()
endif()
message(STATUS "CUDA back end: -arch=${arch}")

# One file does not need CMake's CUDA language, whose compiler checks outlast the compiling.
add_custom_command(OUTPUT kernels.o
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -c -O2 -std=c++17 -arch=${arch} --threads 0 -Xcompiler -fPIC
          -I${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cu -o kernels.o
  DEPENDS kernels.cu kernels.h call.h VERBATIM)
add_library(graphcost_cuda_kernels STATIC ${CMAKE_CURRENT_BINARY_DIR}/kernels.o)
set_target_properties(graphcost_cuda_kernels PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(graphcost_cuda_kernels PUBLIC CUDA::cudart stdc++)

add_executable(graphcost-cuda main.c)
target_link_libraries(graphcost-cuda PRIVATE graphcost_cuda graphcost_cuda_kernels graphcost_server)
set_target_properties(graphcost-cuda PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS graphcost-cuda)
