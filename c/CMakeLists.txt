psxworld_room(c PRIVATE psxworld::gte psxworld::gpu EXCLUDE "/" FOR_C)
