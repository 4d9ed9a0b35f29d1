psxworld_room(c_golden USES psxworld::c PRIVATE psxworld::recordings FOR_C)
