psxworld_suite(motion USES psxworld::world)
