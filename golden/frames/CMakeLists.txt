psxworld_library(frames USES psxworld::pictures psxworld::files PRIVATE PkgConfig::libdeflate Threads::Threads)
