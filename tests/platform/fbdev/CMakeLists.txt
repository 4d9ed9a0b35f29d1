psxworld_suite(fbdev USES psxworld::fbdev psxworld::gpu)
