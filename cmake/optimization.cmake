# How far each library is optimized. Optimizing is most of a clean build's time, so a library gets only what pays off.

# The libraries that run for every vertex, pixel or instruction. They keep the build type's level.
set(PSXWORLD_HOT_LIBRARIES gte gpu machine c psemu pictures frames)
# The libraries that run for every packet. They get -O1, at which they run within a few percent of their speed at -O3.
set(PSXWORLD_WARM_LIBRARIES recordings world_draw)

# The level of all other libraries. Keep -O0 out of a release build: the linker keeps one copy of each template instance,
# and may give optimized code the unoptimized copy.
if(EMSCRIPTEN)
    # The page is downloaded, so what does not run in every frame is made small.
    list(APPEND PSXWORLD_HOT_LIBRARIES world_data world_sim ${PSXWORLD_WARM_LIBRARIES})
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
    if(NOT PROJECT_IS_TOP_LEVEL OR PSXWORLD_CONSOLE OR PSXWORLD_FUZZ OR name IN_LIST PSXWORLD_HOT_LIBRARIES)
        return()
    endif()
    if(name IN_LIST PSXWORLD_WARM_LIBRARIES)
        target_compile_options(psxworld_${name} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
    else()
        target_compile_options(psxworld_${name} PRIVATE ${PSXWORLD_LIGHT_OPTIMIZATION})
        psxworld_use_precompiled(psxworld_${name} libraries)
    endif()
endfunction()
