if(PSXWORLD_CONSOLE)
    # The chip is there, so the software model, which is all the sources, is left out.
    psxworld_library(gte EXCLUDE ".*")
else()
    psxworld_library(gte SEPARATE arrays.cpp)
    # Or GCC will not vectorize a loop that divides floats.
    set_source_files_properties(arrays.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
endif()
