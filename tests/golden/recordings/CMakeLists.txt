psxworld_suite(recordings USES psxworld::recordings PkgConfig::zstd PkgConfig::lzma)
add_dependencies(test_recordings psxworld)
