psxworld_library(machine USES psxworld::gpu PRIVATE psxworld::gte)
