# Without SDL2, psxworld play has only the framebuffer.
option(PSXWORLD_SDL "Build the window for psxworld play, if SDL2 is found" ON)
if(PSXWORLD_SDL)
    find_package(SDL2)
endif()
if(PSXWORLD_SDL AND SDL2_FOUND)
    psxworld_library(sdl USES psxworld::display PRIVATE SDL2::SDL2)
    target_compile_definitions(psxworld_sdl INTERFACE PSXWORLD_HAS_SDL)
endif()
