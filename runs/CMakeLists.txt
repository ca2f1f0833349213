# graphcost-runs, which answers `graphcost runs`.
pkg_check_modules(SQLITE IMPORTED_TARGET sqlite3)
if(NOT SQLITE_FOUND)
  message(STATUS "SQLite was not found, so `graphcost runs` is left out.")
  return()
endif()

embed_text(script runs_dashboard_script dashboard.js)
add_executable(graphcost-runs main.c store.c journal.c unsaved.c throughput.c compare.c pages.c
               dashboard.c ${script})
target_link_libraries(graphcost-runs PRIVATE graphcost_formats graphcost_console PkgConfig::SQLITE)
install(TARGETS graphcost-runs)
