# A project written against release 0.1.0. Never change it to suit a later release.
cmake_minimum_required(VERSION 3.22)
project(release_consumer C CXX)

find_package(psxworld 0.1 REQUIRED COMPONENTS toolkit)

add_executable(release_consumer declarations.cpp program.cpp)
target_link_libraries(release_consumer PRIVATE psxworld::gte psxworld::packets psxworld::gpu psxworld::c
                      psxworld::pictures psxworld::recordings psxworld::c_golden)
