psxworld_room(world USES psxworld::gte psxworld::packets)
