# Fits the built-in coefficients and cross-validates them. scripts/fit runs it.
file(GLOB fit_sources CONFIGURE_DEPENDS *.c)
add_executable(graphcost-fit EXCLUDE_FROM_ALL ${fit_sources})
target_link_libraries(graphcost-fit PRIVATE graphcost_api)
