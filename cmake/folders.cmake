# A target for each folder of docs/architecture.md. Linking graphcost_NAME brings in that folder's
# objects and those of the folders that it uses.
function(add_folder name)
  cmake_parse_arguments(folder "" "" "SOURCES;EXCEPT;GENERATED;USES" ${ARGN})
  if(folder_SOURCES)
    file(GLOB sources CONFIGURE_DEPENDS ${folder_SOURCES})
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  endif()
  foreach(file ${folder_EXCEPT})
    list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/${file})
  endforeach()
  add_library(graphcost_${name}_objects OBJECT ${sources} ${folder_GENERATED})
  target_link_libraries(graphcost_${name}_objects PRIVATE graphcost_flags)

  add_library(graphcost_${name} INTERFACE)
  target_sources(graphcost_${name} INTERFACE $<TARGET_OBJECTS:graphcost_${name}_objects>)
  list(TRANSFORM folder_USES PREPEND graphcost_)
  target_link_libraries(graphcost_${name} INTERFACE graphcost_flags ${folder_USES})
endfunction()

set(html report/formats/html)
embed_text(style gcost_html_style ${html}/style.css)
embed_text(charts gcost_html_charts ${html}/charts.js ${html}/tables.js)
embed_text(page gcost_html_report ${html}/treemap.js ${html}/labels.js ${html}/plots.js
           ${html}/comparison_plots.js ${html}/prediction.js ${html}/verdict.js ${html}/report.js)
embed_text(suite gcost_suite_zip calibration/suite/suite.zip)

add_folder(base)
add_folder(ir USES base)
add_folder(parser GENERATED ${onnx_messages}.c ${onnx_messages}.h USES ir)
add_folder(ops USES ir)
add_folder(hwdb GENERATED ${hwdb_source} USES ir)
add_folder(estimators USES hwdb)
add_folder(scenarios USES estimators parser ops)
add_folder(protocol SOURCES runner/protocol/*.c USES estimators parser ops)
add_folder(runner SOURCES runner/client/*.c USES protocol)
add_folder(server SOURCES runner/server/*.c USES protocol) # for the back ends alone
add_folder(gate USES scenarios)
add_folder(calibration SOURCES calibration/*.c calibration/suite/*.c GENERATED ${suite}
           USES scenarios runner)
set(any_result report/result.c report/cells.c) # with formats/, all of report/ that runs/ needs
add_folder(formats SOURCES report/formats/*.c ${any_result} GENERATED ${style} ${charts} ${page}
           USES ir)
add_folder(report SOURCES report/*.c EXCEPT ${any_result} USES formats gate calibration)
add_folder(api USES report)
add_folder(console)
