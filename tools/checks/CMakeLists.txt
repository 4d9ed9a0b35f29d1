psxworld_library(checks USES psxworld::assets PRIVATE psxworld::script_tools psxworld::world_draw)
