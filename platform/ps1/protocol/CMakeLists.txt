psxworld_room(ps1_protocol)
