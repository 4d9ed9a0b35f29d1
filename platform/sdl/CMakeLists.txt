# Without SDL2, psxworld play has only the framebuffer.
option(PSXWORLD_SDL "Build the window for psxworld play, if SDL2 is found" ON)
if(PSXWORLD_SDL AND NOT PSXWORLD_LIBRARY_SOURCES)
    find_package(SDL2)
endif()
if(PSXWORLD_SDL AND TARGET SDL2::SDL2)
    psxworld_library(sdl USES psxworld::runtime PRIVATE SDL2::SDL2)
    # Without the second macro, SDL.h includes immintrin.h, which is slow to compile.
    target_compile_definitions(psxworld_sdl INTERFACE PSXWORLD_HAS_SDL PRIVATE SDL_DISABLE_IMMINTRIN_H)
endif()
