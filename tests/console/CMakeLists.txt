psxworld_suite(console USES psxworld::commands psxworld::recordings fmt::fmt)
