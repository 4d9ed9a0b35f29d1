# A project that has psxworld's source in the folder PSXWORLD_FOLDER, and wants the toolkit but not the tools.
cmake_minimum_required(VERSION 3.22)
project(subdirectory_consumer C CXX)

set(PSXWORLD_TOOLKIT ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_subdirectory(${PSXWORLD_FOLDER} psxworld EXCLUDE_FROM_ALL)

add_executable(subdirectory_consumer main.cpp)
target_link_libraries(subdirectory_consumer PRIVATE psxworld::gte psxworld::pictures)
