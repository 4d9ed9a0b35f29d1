psxworld_library(world_tools USES psxworld::runtime psxworld::display
              PRIVATE psxworld::cli psxworld::game_options psxworld::recordings psxworld::fbdev
                      $<TARGET_NAME_IF_EXISTS:psxworld::sdl>
                      fmt::fmt nlohmann_json::nlohmann_json)
