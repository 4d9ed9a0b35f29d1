psxworld_library(world_tools USES psxworld::runtime psxworld::display psxworld::game_options
                 PRIVATE psxworld::run psxworld::cli psxworld::frames
                         psxworld::display_options psxworld::recordings fmt::fmt
                         nlohmann_json::nlohmann_json)
