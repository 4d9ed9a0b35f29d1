if(PSXWORLD_CONSOLE)
    # The chip is there, so the software model, which is all the sources, is left out.
    psxworld_library(gte EXCLUDE ".*")
else()
    psxworld_library(gte)
endif()
