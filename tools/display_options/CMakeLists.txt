psxworld_library(display_options USES psxworld::display psxworld::cli
                 PRIVATE psxworld::runtime $<TARGET_NAME_IF_EXISTS:psxworld::fbdev> $<TARGET_NAME_IF_EXISTS:psxworld::sdl>)
