# Builds the YAML files under hwdb/ into the library. Included, this adds the build step; run with
# -P, it is that step.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE hwdb_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/hwdb/*.yaml)
  set(hwdb_source ${PROJECT_BINARY_DIR}/generated/hwdb_files.c)
  add_custom_command(OUTPUT ${hwdb_source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/hwdb -DOUT=${hwdb_source}
            -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${hwdb_files} ${CMAKE_CURRENT_LIST_FILE}
    COMMENT "Embedding the hardware database" VERBATIM)
  return()
endif()

file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*.yaml)
set(index 0)
set(newest "")
foreach(path IN LISTS paths)
  file(READ ${FOLDER}/${path} hex HEX)
  string(SHA256 digest "${digest}${path}${hex}")
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}};\n")
  string(APPEND table "    {\"${path}\", file${index}, sizeof file${index}},\n")
  math(EXPR index "${index} + 1")
  file(STRINGS ${FOLDER}/${path} dates REGEX "price_date:")
  foreach(line IN LISTS dates)
    string(REGEX MATCH "[0-9]+-[0-9]+-[0-9]+" date "${line}")
    if(date STRGREATER newest)
      set(newest ${date})
    endif()
  endforeach()
endforeach()
string(SUBSTRING ${digest} 0 8 digest)
file(WRITE ${OUT} "#include \"hwdb/schema.h\"
${arrays}const gcost_built_in_file gcost_built_in_files[] = {
${table}};
const size_t gcost_built_in_file_count = ${index};
const char *gcost_hwdb_version(void) { return \"${newest}+${digest}\"; }
")
