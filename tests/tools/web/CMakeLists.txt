psxworld_suite(web USES psxworld::web fmt::fmt)
