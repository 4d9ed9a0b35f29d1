psxworld_room(golden USES psxworld::gte psxworld::gpu psxworld::world psxworld::files)
