psxworld_library(writers USES psxworld::world_data)
