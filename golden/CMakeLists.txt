psxworld_add_subfolders()

# The subfolders are rooms of their own.
psxworld_room(golden USES psxworld::gte psxworld::gpu psxworld::world psxworld::files psxworld::game psxworld::pictures
              PRIVATE fmt::fmt tomlplusplus::tomlplusplus PkgConfig::xxhash Threads::Threads EXCLUDE "/")
