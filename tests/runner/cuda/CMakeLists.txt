# The same checks of each kernel run on a GPU, if there is one, and on a simulator. The rest of the
# tests need only the simulator.
add_executable(graphcost_gpu_tests EXCLUDE_FROM_ALL test_kernels.c reference.c)
target_link_libraries(graphcost_gpu_tests PRIVATE graphcost_cuda graphcost_cuda_kernels graphcost_api
                      graphcost_server PkgConfig::CRITERION)

enable_language(CXX)
add_library(graphcost_cuda_threads OBJECT EXCLUDE_FROM_ALL simulator/threads.cpp)
target_include_directories(graphcost_cuda_threads PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(graphcost_cuda_threads SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR}
                           $<TARGET_PROPERTY:graphcost_cuda,INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>)
target_compile_options(graphcost_cuda_threads PRIVATE -fno-strict-aliasing)

file(GLOB sources CONFIGURE_DEPENDS *.c simulator/*.c)
add_executable(graphcost_cuda_tests EXCLUDE_FROM_ALL ${sources} ../../support/builder.c)
target_link_libraries(graphcost_cuda_tests PRIVATE graphcost_cuda_threads graphcost_cuda graphcost_api
                      graphcost_server PkgConfig::CRITERION ${CMAKE_DL_LIBS})
target_compile_definitions(graphcost_cuda_tests PRIVATE _GNU_SOURCE GCOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CUDA_DRIVER_STUB="${CUDA_DRIVER_STUB}")

add_test(NAME build_cuda_tests COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}
         --target graphcost_cuda_tests graphcost_gpu_tests)
add_test(NAME cuda_simulated COMMAND graphcost_cuda_tests)
add_test(NAME cuda_gpu COMMAND graphcost_gpu_tests --verbose --jobs 1)
set_tests_properties(build_cuda_tests PROPERTIES FIXTURES_SETUP cuda_compiled DEPENDS build_tests)
set_tests_properties(cuda_simulated cuda_gpu PROPERTIES FIXTURES_REQUIRED cuda_compiled)
set_tests_properties(cuda_gpu PROPERTIES SKIP_REGULAR_EXPRESSION "needs a GPU")
