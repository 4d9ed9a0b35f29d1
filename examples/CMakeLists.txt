add_executable(spinning_cube spinning_cube.cpp)
psxworld_configure_target(spinning_cube)
target_link_libraries(spinning_cube PRIVATE psxworld::gte psxworld::gpu)
