pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(NOT CRITERION_FOUND)
  message(STATUS "Criterion was not found, so the tests are left out. scripts/setup --tests installs it.")
  return()
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.c)
add_executable(graphcost_tests EXCLUDE_FROM_ALL ${test_sources})
target_link_libraries(graphcost_tests PRIVATE graphcost_core PkgConfig::CRITERION)
target_compile_definitions(graphcost_tests PRIVATE GCOST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Only those who run the tests wait for them to compile.
add_test(NAME build_tests COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target graphcost_tests)
add_test(NAME criterion COMMAND graphcost_tests)
set_tests_properties(build_tests PROPERTIES FIXTURES_SETUP compiled)
set_tests_properties(criterion PROPERTIES FIXTURES_REQUIRED compiled)
