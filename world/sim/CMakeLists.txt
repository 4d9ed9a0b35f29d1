psxworld_library(world_sim USES psxworld::world_data)
