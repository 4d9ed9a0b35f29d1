psxworld_suite(console USES psxworld::console psxworld::recordings psxworld::game_options fmt::fmt)
