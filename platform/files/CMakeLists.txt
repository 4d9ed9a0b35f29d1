psxworld_room(files USES fmt::fmt)
