psxworld_library(pictures USES psxworld::files PRIVATE fmt::fmt PkgConfig::spng PkgConfig::xxhash ZLIB::ZLIB)
