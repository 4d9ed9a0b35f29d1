# What plays a world or a program on a PC. Small folders share a library, as in tools/CMakeLists.txt.
psxworld_library(runtime FOLDERS display game program runtime
                 USES psxworld::gte psxworld::gpu psxworld::machine psxworld::world_draw psxworld::files
                 PRIVATE PkgConfig::elf PkgConfig::lz4 PkgConfig::lzma PkgConfig::nettle PkgConfig::xxhash
                         tomlplusplus::tomlplusplus)

# The rest of ps1 is built by the console toolchain alone.
add_subdirectory(ps1/protocol)
psxworld_add_subfolders(ps1)
