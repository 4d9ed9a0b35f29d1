# A project with no C++ in it, which uses the installed package.
cmake_minimum_required(VERSION 3.22)
project(c_consumer C)

find_package(psxworld 0.1 REQUIRED)

add_executable(c_consumer main.c)
set_target_properties(c_consumer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_consumer PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(c_consumer PRIVATE psxworld::c)
