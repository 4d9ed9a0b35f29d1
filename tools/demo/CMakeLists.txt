psxworld_library(demo USES psxworld::world_sim psxworld::writers libfixmath::libfixmath
                 PRIVATE psxworld::authoring psxworld::files fmt::fmt SEPARATE sources.cpp)

# The key of the demo's cache is a hash of these files, and the scripts among them are compiled in.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.?pp *.wms ../writers/*.?pp ../script/*.?pp
     ${PROJECT_SOURCE_DIR}/world/data/*.?pp ${PROJECT_SOURCE_DIR}/world/sim/terrain/*.?pp
     ${PROJECT_SOURCE_DIR}/include/psxworld/gte/trig.hpp)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed_sources.cmake)
add_custom_command(OUTPUT ${embedded}/source_hash.inc DEPENDS ${inputs} ${script} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} "-DSOURCES=${inputs}" -P ${script})
# In the library's own target, this step would wait until every library that it uses was built.
add_custom_target(demo_embedded_sources DEPENDS ${embedded}/source_hash.inc)
add_dependencies(psxworld_demo demo_embedded_sources)
target_include_directories(psxworld_demo PRIVATE ${embedded})
# Once now as well, so that an editor finds the files before the first build.
execute_process(COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} "-DSOURCES=${inputs}" -P ${script})
