# Waits for tools/demo.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/tools/demo/CMakeLists.txt)
    psxworld_room(game_options USES psxworld::game psxworld::golden psxworld::cli EXCLUDE cpp)
    return()
endif()
psxworld_room(game_options USES psxworld::game psxworld::golden psxworld::cli PRIVATE psxworld::demo)
