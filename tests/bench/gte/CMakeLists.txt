if(PSXWORLD_SANITIZED)
    return()
endif()

find_package(benchmark REQUIRED)

# Our GTE is loaded by path like any peer, so that all are timed by the same code.
add_library(psxworld_gte_plugin MODULE ${PROJECT_SOURCE_DIR}/c/gte.cpp)
psxworld_configure_target(psxworld_gte_plugin)
target_link_libraries(psxworld_gte_plugin PRIVATE psxworld::gte)

add_executable(bench_gte bench_gte.cpp)
psxworld_configure_target(bench_gte)
target_link_libraries(bench_gte PRIVATE psxworld::c psxworld::gte benchmark::benchmark ${CMAKE_DL_LIBS})
target_compile_definitions(bench_gte PRIVATE PSXWORLD_GTE_PLUGIN="$<TARGET_FILE:psxworld_gte_plugin>")
add_dependencies(bench_gte psxworld_gte_plugin)
