psxworld_library(script_commands USES psxworld::cli
                 PRIVATE psxworld::checks psxworld::game_options psxworld::script_tools psxworld::writers)
