# The man page and the shells' completions, written by a program that reads the command's tables.
file(GLOB manual_sources CONFIGURE_DEPENDS cli/manual/*.c)
add_executable(write_manual ${manual_sources} cli/commands.c)
target_link_libraries(write_manual PRIVATE graphcost_api)
set(manual_files graphcost.1 graphcost.bash graphcost.fish)
add_custom_command(OUTPUT ${manual_files} COMMAND write_manual ${manual_files} DEPENDS write_manual)
add_custom_target(manual ALL DEPENDS ${manual_files})

install(FILES ${PROJECT_BINARY_DIR}/graphcost.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/graphcost.bash RENAME graphcost
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_BINARY_DIR}/graphcost.fish
        DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
