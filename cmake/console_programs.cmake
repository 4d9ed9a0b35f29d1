# Builds the PlayStation programs with the cross compiler, if there is one, and installs them. They lie at the same place
# beside psxworld in the build tree and once installed: PSXWORLD_PS1_FROM_PROGRAM is the relative path.
include(GNUInstallDirs)

file(RELATIVE_PATH PSXWORLD_PS1_FROM_PROGRAM ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/psxworld/ps1)
cmake_path(SET programs NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${PSXWORLD_PS1_FROM_PROGRAM})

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
