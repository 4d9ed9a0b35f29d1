psxworld_library(c PRIVATE psxworld::gte psxworld::gpu psxworld::machine EXCLUDE "/" FOR_C)
