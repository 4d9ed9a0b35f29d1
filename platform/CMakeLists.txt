# ps1 is built by the console toolchain alone.
psxworld_add_subfolders(ps1)
