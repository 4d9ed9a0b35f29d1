psxworld_library(files USES fmt::fmt PRIVATE Threads::Threads PkgConfig::xxhash)
