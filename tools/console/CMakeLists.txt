include(GNUInstallDirs)

add_subdirectory(${PROJECT_SOURCE_DIR}/platform/ps1/protocol protocol)
# The commands that start Mednafen need Linux.
if(WIN32)
    set(left_out "^(chips|commands|emulator|gpu_case|parity|random_cases)")
else()
    set(left_out "^windows_commands")
endif()
psxworld_library(console EXCLUDE ${left_out}
              USES psxworld::ps1_protocol psxworld::runtime psxworld::pictures psxworld::game psxworld::gte_vectors
              PRIVATE psxworld::recordings psxworld::cli psxworld::game_options psxworld::world_tools fmt::fmt
              SEPARATE sector.cpp)
# A sector's error codes are all the work that takes time here.
set_source_files_properties(sector.cpp PROPERTIES COMPILE_OPTIONS -O1)

# The programs lie at the same place beside psxworld in the build tree and once installed.
file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/psxworld/ps1)
target_compile_definitions(psxworld_console PRIVATE PSXWORLD_PS1_FROM_PROGRAM="${from_program}")
cmake_path(SET programs NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${from_program})

find_program(PSXWORLD_PS1_COMPILER mipsel-linux-gnu-g++)
if(PSXWORLD_CONSOLE_PROGRAMS AND PSXWORLD_PS1_COMPILER AND NOT PSXWORLD_SANITIZED)
    include(ExternalProject)
    ExternalProject_Add(ps1_programs SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${PROJECT_BINARY_DIR}/ps1
                        CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/ps1-toolchain.cmake
                                   -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
                                   -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
                                   -DPSXWORLD_UNITY=${PSXWORLD_UNITY} -DPSXWORLD_WERROR=${PSXWORLD_WERROR}
                                   -DPSXWORLD_PS1_OUTPUT_DIR=${programs}
                        BUILD_ALWAYS ON INSTALL_COMMAND "")
    install(DIRECTORY ${programs} DESTINATION ${CMAKE_INSTALL_DATADIR}/psxworld)
endif()
