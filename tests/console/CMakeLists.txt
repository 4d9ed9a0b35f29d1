psxworld_suite(console USES psxworld::console psxworld::game_options fmt::fmt)

# The parts of platform/ps1 that touch no hardware are tested on the host.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include/psxworld/platform)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/platform/ps1 ${CMAKE_CURRENT_BINARY_DIR}/include/psxworld/platform/ps1 SYMBOLIC)
target_include_directories(test_console PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
