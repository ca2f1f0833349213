# The back ends of `measure` and `calibrate`: a program each, built if its dependency is found.

set(ONNXRUNTIME_ROOT "" CACHE PATH "A folder with ONNX Runtime's include/ and lib/")
set(TORCH_ROOT "" CACHE PATH "A folder with libtorch's include/ and lib/, such as site-packages/torch")
set(installed_runners ${PROJECT_SOURCE_DIR}/.deps/runners) # by scripts/setup-runners

add_folder(frameworks USES server)

# The C half of the Python package's back end, which needs no framework to build.
file(GLOB sources CONFIGURE_DEPENDS python/*.c)
add_library(graphcost-python MODULE ${sources})
target_link_libraries(graphcost-python PRIVATE graphcost_frameworks)
set_target_properties(graphcost-python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS graphcost-python DESTINATION ${CMAKE_INSTALL_LIBDIR})

function(add_back_end name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  add_executable(graphcost-${name} ${sources})
  target_link_libraries(graphcost-${name} PRIVATE graphcost_server ${ARGN})
  install(TARGETS graphcost-${name})
endfunction()

# The library may need a newer C++ runtime than the system's, which then lies beside it.
function(link_framework target library)
  get_filename_component(folder ${library} DIRECTORY)
  target_link_libraries(${target} PRIVATE ${library} ${ARGN})
  target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--allow-shlib-undefined>)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH ${folder})
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(CPUINFO REQUIRED IMPORTED_TARGET libcpuinfo)
  add_back_end(cpu)
  target_link_libraries(graphcost-cpu PRIVATE PkgConfig::CPUINFO)
  # Anything less would measure the compiler.
  set_source_files_properties(cpu/probes.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()

# What was found is not cached, so that a root given later counts.
foreach(found ONNXRUNTIME_INCLUDE ONNXRUNTIME_LIBRARY TORCH_INCLUDE TORCH_LIBRARY C10_LIBRARY)
  unset(${found} CACHE)
endforeach()

find_path(ONNXRUNTIME_INCLUDE onnxruntime_c_api.h HINTS ${ONNXRUNTIME_ROOT} ${installed_runners}
          PATH_SUFFIXES include include/onnxruntime include/onnxruntime/core/session
                        onnxruntime onnxruntime/core/session)
find_library(ONNXRUNTIME_LIBRARY onnxruntime HINTS ${ONNXRUNTIME_ROOT} ${installed_runners}
             PATH_SUFFIXES lib lib64)
if(ONNXRUNTIME_INCLUDE AND ONNXRUNTIME_LIBRARY)
  message(STATUS "ONNX Runtime back end: ${ONNXRUNTIME_LIBRARY}")
  add_back_end(onnxruntime graphcost_frameworks)
  target_include_directories(graphcost-onnxruntime SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE})
  link_framework(graphcost-onnxruntime ${ONNXRUNTIME_LIBRARY})
else()
  message(STATUS "No ONNX Runtime back end: run scripts/setup-runners, or set ONNXRUNTIME_ROOT")
endif()

find_path(TORCH_INCLUDE torch/csrc/jit/serialization/import.h HINTS ${TORCH_ROOT} ${installed_runners}
          PATH_SUFFIXES include)
find_library(TORCH_LIBRARY torch_cpu HINTS ${TORCH_ROOT} ${installed_runners} PATH_SUFFIXES lib)
find_library(C10_LIBRARY c10 HINTS ${TORCH_ROOT} ${installed_runners} PATH_SUFFIXES lib)
if(TORCH_INCLUDE AND TORCH_LIBRARY AND C10_LIBRARY)
  message(STATUS "libtorch back end: ${TORCH_LIBRARY}")
  enable_language(CXX)
  add_back_end(libtorch graphcost_frameworks)
  # A target of its own, since the core's flags are C's.
  add_library(graphcost_torch_engine OBJECT libtorch/engine.cpp)
  target_compile_features(graphcost_torch_engine PRIVATE cxx_std_20)
  target_compile_options(graphcost_torch_engine PRIVATE -Wall -Wextra -O1 -g0)
  target_include_directories(graphcost_torch_engine PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(graphcost_torch_engine SYSTEM PRIVATE ${TORCH_INCLUDE})
  link_framework(graphcost-libtorch ${TORCH_LIBRARY} ${C10_LIBRARY} graphcost_torch_engine)
else()
  message(STATUS "No libtorch back end: run scripts/setup-runners, or set TORCH_ROOT")
endif()

add_subdirectory(cuda)
