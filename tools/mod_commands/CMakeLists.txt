psxworld_library(mod_commands USES psxworld::cli PRIVATE psxworld::game_options psxworld::mod)
