if(TARGET psxworld::fbdev)
    psxworld_suite(fbdev USES psxworld::fbdev psxworld::gpu)
endif()
