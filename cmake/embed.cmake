# Sets `source` to a C file that holds the given files, one after another and ending with a NUL, as
# the array `symbol`. `symbol`_bytes is their size. Editing one of them configures the build again.
function(embed_text source symbol)
  set(bytes "")
  foreach(path IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," hex "${hex}")
    string(APPEND bytes "${hex}")
  endforeach()
  set(${source} ${PROJECT_BINARY_DIR}/generated/${symbol}.c PARENT_SCOPE)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${symbol}.c
       CONTENT "#include <stddef.h>
const unsigned char ${symbol}[] = {${bytes}0};
const size_t ${symbol}_bytes = sizeof ${symbol} - 1;\n")
endfunction()
