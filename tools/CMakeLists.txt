psxworld_add_subfolders()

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
target_link_libraries(psxworld PRIVATE
    psxworld::cli
    psxworld::console
    psxworld::demo
    psxworld::export
    psxworld::gte_vectors
    psxworld::inspect
    psxworld::mod_commands
    psxworld::match_tools
    psxworld::opening
    psxworld::run
    psxworld::script_commands
    psxworld::toolkit
    psxworld::world_tools)
