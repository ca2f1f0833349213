# What the wheel holds beside the Python source. Back ends that link a framework stay out of it.
if(NOT SKBUILD)
  return()
endif()

install(PROGRAMS $<TARGET_FILE:graphcost_library> DESTINATION graphcost/bin RENAME libgraphcost.so
        COMPONENT python)
foreach(program graphcost graphcost-runs graphcost-cpu graphcost-python)
  if(TARGET ${program})
    install(TARGETS ${program} DESTINATION graphcost/bin COMPONENT python)
    list(APPEND shipped ${program})
  endif()
endforeach()
add_custom_target(wheel_contents)
add_dependencies(wheel_contents graphcost_library ${shipped})
