if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    psxworld_library(fbdev USES psxworld::runtime PRIVATE psxworld::gpu psxworld::files fmt::fmt)
    target_compile_definitions(psxworld_fbdev INTERFACE PSXWORLD_HAS_FBDEV)
endif()
