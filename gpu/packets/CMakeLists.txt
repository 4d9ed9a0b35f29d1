psxworld_room(packets)
