psxworld_library(game USES psxworld::world_sim psxworld::files PRIVATE PkgConfig::lz4 PkgConfig::lzma PkgConfig::nettle)
