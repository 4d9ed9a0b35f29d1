psxworld_suite(golden_sets USES psxworld::golden_sets)
add_dependencies(test_golden_sets psxworld)
