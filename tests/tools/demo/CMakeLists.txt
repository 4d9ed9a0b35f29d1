psxworld_suite(demo USES psxworld::demo psxworld::runtime psxworld::files psxworld::authoring)
