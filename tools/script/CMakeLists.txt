psxworld_room(script_tools USES psxworld::world psxworld::files PRIVATE psxworld::cli fmt::fmt)
