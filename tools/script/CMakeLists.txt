psxworld_library(script_tools USES psxworld::world_sim psxworld::files PRIVATE psxworld::cli fmt::fmt)
