if(PSXWORLD_SANITIZED)
    return()
endif()

add_executable(bench_machine bench_machine.cpp)
psxworld_configure_target(bench_machine)
target_link_libraries(bench_machine PRIVATE psxworld::commands fmt::fmt)
target_compile_definitions(bench_machine PRIVATE PSXWORLD_TOUR="${PROJECT_SOURCE_DIR}/golden/scenarios/tour.toml")
