psxworld_suite(cli)
add_dependencies(test_cli psxworld)
