psxworld_room(fbdev USES psxworld::display PRIVATE psxworld::gpu psxworld::files fmt::fmt)
