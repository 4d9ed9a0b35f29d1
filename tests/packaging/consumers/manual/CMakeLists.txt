# The manual's programs, which the test writes beside this file, built with the installed package.
cmake_minimum_required(VERSION 3.22)
project(manual C CXX)

find_package(psxworld REQUIRED COMPONENTS toolkit)
find_package(Catch2 REQUIRED)

file(GLOB sources *.c *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_compile_options(${name} PRIVATE -Wall -Werror)
    target_link_libraries(${name} PRIVATE psxworld::c_golden psxworld::gte psxworld::gpu psxworld::machine psxworld::recordings)
    file(STRINGS ${source} test_cases REGEX "^TEST_CASE")
    if(test_cases)
        target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain)
    endif()
endforeach()
