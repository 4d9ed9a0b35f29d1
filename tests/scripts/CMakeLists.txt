psxworld_suite(scripts)
