# A project that fetches psxworld from the git URL in PSXWORLD_URL.
cmake_minimum_required(VERSION 3.22)
project(cpp_consumer C CXX)

include(FetchContent)
FetchContent_Declare(psxworld GIT_REPOSITORY ${PSXWORLD_URL} GIT_TAG main)
FetchContent_MakeAvailable(psxworld)

add_executable(cpp_consumer main.cpp)
target_link_libraries(cpp_consumer PRIVATE psxworld::gte psxworld::gpu)
