psxworld_library(fbdev USES psxworld::display PRIVATE psxworld::gpu psxworld::files fmt::fmt)
