psxworld_library(display USES psxworld::world_sim psxworld::gpu PRIVATE psxworld::files)
