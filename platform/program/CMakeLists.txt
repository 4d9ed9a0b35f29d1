psxworld_library(program USES psxworld::machine psxworld::files PRIVATE psxworld::game fmt::fmt PkgConfig::elf)
