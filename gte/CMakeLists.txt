if(PSXWORLD_CONSOLE)
    # The chip is there, so the software model, which is all the sources, is left out.
    psxworld_room(gte EXCLUDE ".*")
else()
    psxworld_room(gte)
endif()
