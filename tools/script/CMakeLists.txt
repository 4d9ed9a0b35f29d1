psxworld_room(script_tools USES psxworld::world psxworld::files PRIVATE psxworld::cli fmt::fmt)
psxworld_commands(script_tools)
