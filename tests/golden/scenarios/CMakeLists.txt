psxworld_suite(scenarios USES psxworld::runtime psxworld::recordings psxworld::playing nlohmann_json::nlohmann_json
               $<TARGET_NAME_IF_EXISTS:psxworld::sdl>)
