psxworld_library(recordings USES psxworld::gpu psxworld::files psxworld::pictures
              PRIVATE fmt::fmt PkgConfig::zstd PkgConfig::lzma PkgConfig::xxhash ZLIB::ZLIB)
