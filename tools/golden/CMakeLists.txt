psxworld_library(toolkit PRIVATE psxworld::cli psxworld::frames psxworld::game_options psxworld::golden_sets fmt::fmt
                 nlohmann_json::nlohmann_json ZLIB::ZLIB)
