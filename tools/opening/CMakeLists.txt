psxworld_library(opening USES psxworld::program PRIVATE psxworld::game psxworld::golden_sets psxworld::mod fmt::fmt)
