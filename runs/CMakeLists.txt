# graphcost-runs, which answers `graphcost runs`.
pkg_check_modules(SQLITE IMPORTED_TARGET sqlite3)
if(NOT SQLITE_FOUND)
  message(STATUS "SQLite was not found, so `graphcost runs` is left out.")
  return()
endif()

# The dashboard's files become arrays. Editing one configures the build again.
set(arrays "#include \"runs/runs.h\"\n")
foreach(name style.css charts.js dashboard.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS dashboard/${name})
  file(READ dashboard/${name} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(MAKE_C_IDENTIFIER ${name} symbol)
  string(APPEND arrays "const unsigned char runs_${symbol}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT dashboard_files.c CONTENT "${arrays}")

add_executable(graphcost-runs main.c store.c compare.c pages.c dashboard.c
               ${PROJECT_SOURCE_DIR}/cli/messages.c ${PROJECT_SOURCE_DIR}/cli/output.c
               ${CMAKE_CURRENT_BINARY_DIR}/dashboard_files.c)
target_link_libraries(graphcost-runs PRIVATE graphcost_core PkgConfig::SQLITE)
install(TARGETS graphcost-runs)
