psxworld_library(run USES psxworld::runtime psxworld::program psxworld::cli psxworld::frames
                 PRIVATE psxworld::display_options psxworld::recordings psxworld::game_options fmt::fmt)
