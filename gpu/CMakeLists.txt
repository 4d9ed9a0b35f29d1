if(NOT PSXWORLD_LIBRARY_SOURCES)
    find_package(hwy 1.0 REQUIRED)
endif()
psxworld_library(gpu USES psxworld::packets PRIVATE hwy::hwy EXCLUDE "^packets/" SEPARATE simd/dispatch.cpp)
