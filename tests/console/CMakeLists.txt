psxworld_suite(console USES psxworld::commands psxworld::recordings psxworld::playing fmt::fmt)
