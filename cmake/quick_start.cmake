# Loading shared libraries takes longer than analyzing a model. So the command links the small ones
# statically where their archives are installed, and loads libzip when it is first needed.
set(small_libraries protobuf-c yaml jansson utf8proc)
foreach(library ${small_libraries})
  find_library(${library}_archive lib${library}.a)
  if(${library}_archive)
    target_link_libraries(graphcost PRIVATE ${${library}_archive})
  endif()
endforeach()

find_library(libzip_file zip HINTS ${DEPS_LIBRARY_DIRS})
get_filename_component(libzip_target ${libzip_file} REALPATH)
if(libzip_target MATCHES "libzip\\.so\\.[0-9]+")
  target_sources(graphcost PRIVATE cli/quick_start/libzip.c)
  target_compile_definitions(graphcost PRIVATE GCOST_LIBZIP_SONAME="${CMAKE_MATCH_0}")
  target_link_libraries(graphcost PRIVATE ${CMAKE_DL_LIBS})
endif()
target_link_options(graphcost PRIVATE LINKER:--as-needed)
