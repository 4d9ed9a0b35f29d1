find_package(hwy 1.0 REQUIRED)
psxworld_library(gpu USES psxworld::packets PRIVATE hwy::hwy EXCLUDE "^packets/" SEPARATE simd/dispatch.cpp)
