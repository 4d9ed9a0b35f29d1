psxworld_suite(scenarios USES psxworld::runtime psxworld::recordings psxworld::game_options psxworld::world_tools nlohmann_json::nlohmann_json
               $<TARGET_NAME_IF_EXISTS:psxworld::sdl>)
