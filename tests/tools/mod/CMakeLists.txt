psxworld_suite(mod USES psxworld::test_kit psxworld::authoring psxworld::demo fmt::fmt)
add_dependencies(test_mod psxworld)
