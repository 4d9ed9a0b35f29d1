psxworld_suite(motion USES psxworld::world_sim)
