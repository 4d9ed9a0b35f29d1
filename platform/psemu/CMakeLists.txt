if(EMSCRIPTEN)
    return()
endif()

psxworld_library(psemu TYPE SHARED PRIVATE psxworld::gpu)
# Only the five calls are exported, so a host that has a psxworld of its own cannot mix the two.
set_target_properties(psxworld_psemu PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_options(psxworld_psemu PRIVATE LINKER:--exclude-libs,ALL)
