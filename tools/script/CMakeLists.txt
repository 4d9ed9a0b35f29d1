psxworld_library(script_tools USES psxworld::world_sim psxworld::files PRIVATE fmt::fmt)
