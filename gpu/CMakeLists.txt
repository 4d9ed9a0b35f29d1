psxworld_room(gpu USES psxworld::packets EXCLUDE "^packets/")
