psxworld_library(test_support USES Catch2::Catch2 psxworld::files SEPARATE main.cpp locations.cpp)
set_property(SOURCE locations.cpp PROPERTY COMPILE_DEFINITIONS
             PSXWORLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PSXWORLD_BINARY_DIR="${PROJECT_BINARY_DIR}"
             PSXWORLD_SHARED_DIR="${PSXWORLD_SHARED_DIR}")
