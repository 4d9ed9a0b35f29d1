psxworld_room(c PRIVATE psxworld::gte psxworld::gpu)
