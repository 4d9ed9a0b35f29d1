psxworld_library(test_kit USES psxworld::runtime psxworld::authoring psxworld::writers
                 PRIVATE psxworld::demo PkgConfig::lz4 PkgConfig::lzma)
