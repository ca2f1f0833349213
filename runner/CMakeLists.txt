# The back ends of `measure` and `calibrate`: a program each, built if its dependency is found.

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/cuda/CMakeLists.txt)
  add_subdirectory(cuda)
endif()
