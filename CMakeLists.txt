cmake_minimum_required(VERSION 3.22)
project(psxworld VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "An exact PlayStation GTE and GPU, and a world that proves it")

option(PSXWORLD_TOOLS "Build the world, the golden-frame toolkit and the psxworld command" ${PROJECT_IS_TOP_LEVEL})
option(PSXWORLD_TOOLKIT "Build the pictures and recordings libraries even without the tools" OFF)
option(PSXWORLD_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(PSXWORLD_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})
option(PSXWORLD_CONSOLE_PROGRAMS "Build the PlayStation programs too, if the cross compiler is found" ON)
option(PSXWORLD_UNITY "Compile each library as one unit, which makes a clean build several times faster" OFF)
option(PSXWORLD_WERROR "Treat compiler warnings as errors" OFF)
option(PSXWORLD_SANITIZED "The flags enable sanitizers: leave out what they cannot see into" OFF)
set(PSXWORLD_LIBRARY_SOURCES "" CACHE PATH "For a cross build: the folder that scripts/fetch-sources.sh has filled")

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
    message(WARNING "psxworld needs GCC 12 or Clang 14, or later. This is ${CMAKE_CXX_COMPILER_ID} "
                    "${CMAKE_CXX_COMPILER_VERSION}: if the build fails, name a newer compiler in the CXX variable.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/targets.cmake)

add_subdirectory(gte)
add_subdirectory(gpu/packets)

# Set by the console's toolchain file.
if(PSXWORLD_CONSOLE)
    add_subdirectory(world)
    add_subdirectory(platform/ps1)
    return()
endif()

if(PSXWORLD_LIBRARY_SOURCES)
    add_subdirectory(cmake/source_libraries)
endif()

add_subdirectory(gpu)
add_subdirectory(machine)
add_subdirectory(c)

if(PSXWORLD_TOOLS OR PSXWORLD_TOOLKIT)
    set(psxworld_need REQUIRED)
    include(cmake/toolkit_dependencies.cmake)
    psxworld_precompile(libraries OPTIONS ${PSXWORLD_LIGHT_OPTIMIZATION})
    add_subdirectory(c/golden)
endif()

if(PSXWORLD_TOOLS)
    include(cmake/dependencies.cmake)
    add_subdirectory(world)
    add_subdirectory(platform)
    add_subdirectory(golden)
    add_subdirectory(tools)
elseif(PSXWORLD_TOOLKIT)
    add_subdirectory(platform/files)
    add_subdirectory(golden/pictures)
    add_subdirectory(golden/recordings)
endif()

if(PSXWORLD_INSTALL)
    include(GNUInstallDirs)
    include(cmake/install.cmake)
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/packaging.cmake)
    endif()
endif()

if(PSXWORLD_TESTS)
    add_subdirectory(examples)
endif()

if(PSXWORLD_TOOLS AND PSXWORLD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
