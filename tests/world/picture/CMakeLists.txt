psxworld_suite(picture USES psxworld::world_draw psxworld::gpu psxworld::writers)
