psxworld_library(packets)
