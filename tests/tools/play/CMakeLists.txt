psxworld_suite(play USES psxworld::playing psxworld::recordings psxworld::demo
                     psxworld::commands psxworld::test_kit)
add_dependencies(test_play psxworld)
if(TARGET psxworld::sdl)
    find_package(SDL2 REQUIRED)
    target_link_libraries(test_play PRIVATE psxworld::sdl SDL2::SDL2)
endif()
