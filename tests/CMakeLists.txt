find_package(Catch2 REQUIRED)
include(Catch)

set(PSXWORLD_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The console captures and workloads")

psxworld_precompile(tests FOR_PROGRAMS OPTIONS -O0 USES Catch2::Catch2
                    HEADERS <fstream> <random> ${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp)

# psxworld_suite(NAME USES targets...) builds the current folder's own .cpp files as the Catch2 program test_NAME.
# Every test case is a CTest test, "NAME: its name". Cases tagged [unsanitized] are left out of sanitizer builds.
function(psxworld_suite name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    psxworld_configure_target(test_${name})
    target_link_libraries(test_${name} PRIVATE psxworld::test_support ${arg_USES})
    # The libraries do the heavy work, and optimizing assertions takes longer than running them.
    target_compile_options(test_${name} PRIVATE -O0)
    psxworld_use_precompiled(test_${name} tests)
    if(PSXWORLD_SANITIZED)
        set(selection TEST_SPEC "~[unsanitized]~[.]")
    endif()
    catch_discover_tests(test_${name} ${selection} TEST_PREFIX "${name}: "
                         PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 900)
endfunction()

# Suites mirror the source folders, at any depth.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CMakeLists.txt)
# The consumers are projects of their own.
list(FILTER lists EXCLUDE REGEX "^CMakeLists.txt$|/consumers/")
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(FILTER lists EXCLUDE REGEX "^platform/fbdev/")
endif()
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
