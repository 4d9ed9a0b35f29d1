psxworld_room(writers USES psxworld::world)
