psxworld_library(export USES psxworld::assets
              PRIVATE psxworld::game_options psxworld::script_tools)
