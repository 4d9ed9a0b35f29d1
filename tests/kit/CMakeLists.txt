psxworld_library(test_kit USES psxworld::game psxworld::writers PRIVATE psxworld::demo PkgConfig::lz4)
