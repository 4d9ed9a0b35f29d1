psxworld_library(checks USES psxworld::game PRIVATE psxworld::assets psxworld::script_tools psxworld::world_draw)
