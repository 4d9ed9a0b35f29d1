psxworld_library(golden_sets USES psxworld::runtime psxworld::recordings PRIVATE fmt::fmt PkgConfig::nettle PkgConfig::xxhash)
