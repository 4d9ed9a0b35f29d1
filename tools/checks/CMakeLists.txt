psxworld_library(checks USES psxworld::assets PRIVATE psxworld::script_tools psxworld::world_draw)
# Higher optimization would take longer to compile than it saves in a check of a whole world.
target_compile_options(psxworld_checks PRIVATE -O1)
