psxworld_library(game_options USES psxworld::game psxworld::runtime psxworld::cli PRIVATE psxworld::demo psxworld::mod)
