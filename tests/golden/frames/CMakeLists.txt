psxworld_suite(frames USES psxworld::frames)
