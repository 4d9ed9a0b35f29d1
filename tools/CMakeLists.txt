add_executable(psxworld main.cpp)
psxworld_configure_target(psxworld)
target_link_libraries(psxworld PRIVATE psxworld::cli)

# Joins the room NAME to the psxworld program. The room defines psx::cli::add_NAME_commands(Command& program).
function(psxworld_commands name)
    target_link_libraries(psxworld PRIVATE psxworld::${name})
    set_property(GLOBAL APPEND_STRING PROPERTY psxworld_declarations "void add_${name}_commands(Command& program);\n")
    set_property(GLOBAL APPEND_STRING PROPERTY psxworld_calls "    add_${name}_commands(program);\n")
endfunction()

psxworld_add_subfolders()

get_property(declarations GLOBAL PROPERTY psxworld_declarations)
get_property(calls GLOBAL PROPERTY psxworld_calls)
configure_file(all_commands.hpp.in generated/all_commands.hpp)
target_include_directories(psxworld PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
