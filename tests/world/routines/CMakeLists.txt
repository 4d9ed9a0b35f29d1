psxworld_suite(routines USES psxworld::routines)
add_dependencies(test_routines check_routines)
target_compile_definitions(test_routines PRIVATE CHECK_ROUTINES="$<TARGET_FILE:check_routines>")
