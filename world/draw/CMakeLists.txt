psxworld_library(world_draw USES psxworld::world_sim psxworld::packets)
