psxworld_library(c_golden USES psxworld::c PRIVATE psxworld::recordings FOR_C)
