psxworld_room(game USES psxworld::world psxworld::files PRIVATE PkgConfig::lz4 PkgConfig::nettle)
