psxworld_library(golden_sets USES psxworld::runtime psxworld::recordings PRIVATE psxworld::program fmt::fmt PkgConfig::nettle PkgConfig::xxhash)
