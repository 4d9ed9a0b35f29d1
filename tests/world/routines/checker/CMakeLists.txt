# An object library, because nothing refers to the files of adapters: each registers its own routines.
psxworld_library(routines TYPE OBJECT USES psxworld::world_draw psxworld::files psxworld::runtime fmt::fmt)
