psxworld_library(test_kit USES psxworld::game psxworld::mod psxworld::writers
                 PRIVATE psxworld::demo PkgConfig::lz4 PkgConfig::lzma)
