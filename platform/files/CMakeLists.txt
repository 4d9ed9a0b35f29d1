psxworld_room(files USES psxworld::world fmt::fmt)
