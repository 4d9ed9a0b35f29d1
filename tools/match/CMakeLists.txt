psxworld_library(match_tools USES psxworld::runtime
                 PRIVATE psxworld::cli psxworld::game_options psxworld::recordings fmt::fmt)
