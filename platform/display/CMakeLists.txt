psxworld_room(display USES psxworld::world psxworld::gpu)
