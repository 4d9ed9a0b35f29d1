psxworld_suite(picture USES psxworld::world psxworld::gpu psxworld::writers)
