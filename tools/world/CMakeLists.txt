psxworld_room(world_tools USES psxworld::golden psxworld::display
              PRIVATE psxworld::cli psxworld::game_options psxworld::recordings psxworld::fbdev
                      $<TARGET_NAME_IF_EXISTS:psxworld::sdl>
                      fmt::fmt nlohmann_json::nlohmann_json)
psxworld_commands(world_tools)
