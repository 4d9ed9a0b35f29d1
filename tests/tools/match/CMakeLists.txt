psxworld_suite(match USES psxworld::runtime psxworld::recordings psxworld::test_kit fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(test_match psxworld)
