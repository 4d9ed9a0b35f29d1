include(${PROJECT_SOURCE_DIR}/cmake/console_programs.cmake)
psxworld_add_subfolders()

# The other folders share three libraries. In a unity build, each further library would compile the same templates of
# the standard library and of fmt again.

# What turns a world into files that people can edit, builds a world from them, and checks it.
psxworld_library(authoring FOLDERS assets checks mod script
                 USES psxworld::runtime psxworld::pictures psxworld::writers
                 PRIVATE csv::csv GIF::GIF nlohmann_json::nlohmann_json PkgConfig::tinygltf PkgConfig::xxhash
                         tomlplusplus::tomlplusplus)

# The command line, the options that commands share, and the commands that play a world or a program. The web page uses
# this library too.
psxworld_library(playing FOLDERS cli display_options game_options opening run world
                 USES psxworld::frames psxworld::runtime
                 PRIVATE psxworld::authoring psxworld::demo psxworld::golden_sets CLI11::CLI11
                         $<TARGET_NAME_IF_EXISTS:psxworld::fbdev> $<TARGET_NAME_IF_EXISTS:psxworld::sdl>)
target_compile_definitions(psxworld_playing PRIVATE PSXWORLD_VERSION="${PROJECT_VERSION}")

# All other commands. Those that start Mednafen need Linux.
if(WIN32)
    set(left_out "^console/(chips|commands|emulator|gpu_case|parity|random_cases)")
else()
    set(left_out "^console/windows_commands")
endif()
psxworld_library(commands FOLDERS console demo_commands export golden gte inspect match mod_commands render
                                  script_commands
                 EXCLUDE ${left_out}
                 USES psxworld::authoring psxworld::playing psxworld::ps1_protocol
                 PRIVATE psxworld::demo psxworld::golden_sets nlohmann_json::nlohmann_json PkgConfig::xxhash ZLIB::ZLIB)
target_compile_definitions(psxworld_commands PRIVATE PSXWORLD_VERSION="${PROJECT_VERSION}"
                           PSXWORLD_PS1_FROM_PROGRAM="${PSXWORLD_PS1_FROM_PROGRAM}")

add_executable(psxworld main.cpp)
if(NOT PSXWORLD_SANITIZED)
    target_sources(psxworld PRIVATE aligned_new.cpp)
endif()
if(WIN32)
    enable_language(RC)
    configure_file(psxworld.rc.in psxworld.rc @ONLY)
    target_sources(psxworld PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/psxworld.rc)
    # As much stack as Linux gives, for every thread.
    target_link_options(psxworld PRIVATE LINKER:--stack,0x800000)
endif()
psxworld_configure_target(psxworld)
target_link_libraries(psxworld PRIVATE psxworld::commands)
