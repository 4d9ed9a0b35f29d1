psxworld_suite(play USES psxworld::world_tools psxworld::game_options psxworld::recordings psxworld::demo
               $<TARGET_NAME_IF_EXISTS:psxworld::sdl> $<TARGET_NAME_IF_EXISTS:SDL2::SDL2>)
add_dependencies(test_play psxworld)
