psxworld_room(golden_sets USES psxworld::golden psxworld::recordings PRIVATE fmt::fmt PkgConfig::xxhash)
