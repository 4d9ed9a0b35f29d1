psxworld_library(toolkit PRIVATE psxworld::cli psxworld::game_options psxworld::golden_sets fmt::fmt ZLIB::ZLIB)
