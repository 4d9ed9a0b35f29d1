psxworld_suite(mod USES psxworld::test_kit psxworld::mod psxworld::demo fmt::fmt)
add_dependencies(test_mod psxworld)
