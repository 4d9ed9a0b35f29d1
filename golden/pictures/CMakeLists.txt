psxworld_room(pictures USES psxworld::files PRIVATE fmt::fmt PkgConfig::spng PkgConfig::xxhash ZLIB::ZLIB)
