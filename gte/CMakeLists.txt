psxworld_room(gte)
