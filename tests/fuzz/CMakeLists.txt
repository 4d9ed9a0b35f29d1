# The ordinary builds compile the targets too: tests/platform/game replays the kept cases through them.
psxworld_library(fuzz_targets USES psxworld::test_kit PRIVATE psxworld::commands psxworld::demo psxworld::recordings
                 SEPARATE libfuzzer.cpp)

if(PSXWORLD_FUZZ)
    add_executable(psxworld_fuzz libfuzzer.cpp)
    psxworld_configure_target(psxworld_fuzz)
    target_link_libraries(psxworld_fuzz PRIVATE psxworld::fuzz_targets -fsanitize=fuzzer)
endif()
