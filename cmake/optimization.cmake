# How far each library is optimized. Optimizing is most of a clean build's time, so a library gets only what pays off.

# The libraries that run for every vertex, pixel or instruction. They keep the build type's level.
set(PSXWORLD_HOT_LIBRARIES gte gpu machine c psemu pictures frames recordings world_draw)

# The level of all other libraries. They share one level, because the linker keeps a single copy of each template
# instance, and would hand an unoptimized copy to optimized code.
if(EMSCRIPTEN)
    # The page is downloaded, so the other libraries are made small.
    list(APPEND PSXWORLD_HOT_LIBRARIES world_data world_sim)
    set(PSXWORLD_LIGHT_OPTIMIZATION -Os)
elseif(PSXWORLD_SANITIZED)
    # Only the tests run this build, so only the libraries in which they spend their time repay any optimizing.
    list(APPEND PSXWORLD_HOT_LIBRARIES world_data world_sim runtime golden_sets demo writers)
    set(PSXWORLD_LIGHT_OPTIMIZATION -O0)
else()
    # GCC compiles -Og as quickly as -O0, and the commands then run about as fast as with -O1.
    set(PSXWORLD_LIGHT_OPTIMIZATION $<$<CONFIG:Release,RelWithDebInfo>:-Og>)
endif()

function(psxworld_limit_optimization name)
    if(PROJECT_IS_TOP_LEVEL AND NOT PSXWORLD_CONSOLE AND NOT PSXWORLD_FUZZ AND NOT name IN_LIST PSXWORLD_HOT_LIBRARIES)
        target_compile_options(psxworld_${name} PRIVATE ${PSXWORLD_LIGHT_OPTIMIZATION})
        psxworld_use_precompiled(psxworld_${name} libraries)
    endif()
endfunction()
