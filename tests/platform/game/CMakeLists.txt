# The demo's builder, inspect and export are tested here too, because they need the same worlds.
psxworld_suite(game USES psxworld::test_kit psxworld::fuzz_targets psxworld::recordings psxworld::demo
               psxworld::commands fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(test_game psxworld)
