psxworld_library(export USES psxworld::game psxworld::pictures
              PRIVATE psxworld::game_options psxworld::script_tools nlohmann_json::nlohmann_json)
