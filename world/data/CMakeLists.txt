psxworld_library(world_data USES psxworld::gte)
