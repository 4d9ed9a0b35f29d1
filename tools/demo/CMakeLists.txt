psxworld_room(demo USES psxworld::world psxworld::writers libfixmath::libfixmath
              PRIVATE psxworld::script_tools psxworld::files psxworld::cli fmt::fmt)
psxworld_commands(demo)

# The cache's key is a hash of these, and the scripts among them are compiled in.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.?pp *.wms ../writers/*.?pp ../script/*.?pp
     ${PROJECT_SOURCE_DIR}/world/formats/*.?pp ${PROJECT_SOURCE_DIR}/world/terrain/*.?pp
     ${PROJECT_SOURCE_DIR}/world/script/*.hpp ${PROJECT_SOURCE_DIR}/gte/trig.hpp)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/sources.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${inputs} embed_sources.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} "-DSOURCES=${inputs}"
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_sources.cmake)
target_sources(psxworld_demo PRIVATE ${embedded})
