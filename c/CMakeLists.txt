psxworld_library(c PRIVATE psxworld::gte psxworld::gpu EXCLUDE "/" FOR_C)
