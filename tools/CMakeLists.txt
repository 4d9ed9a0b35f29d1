psxworld_add_subfolders()

add_executable(psxworld main.cpp)
if(NOT PSXWORLD_SANITIZED)
    target_sources(psxworld PRIVATE aligned_new.cpp)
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
    psxworld::run
    psxworld::script_commands
    psxworld::toolkit
    psxworld::world_tools)
