psxworld_library(runtime USES psxworld::gte psxworld::gpu psxworld::machine psxworld::world_draw psxworld::files psxworld::game psxworld::display
                 PRIVATE fmt::fmt tomlplusplus::tomlplusplus PkgConfig::xxhash)
