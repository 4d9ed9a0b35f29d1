psxworld_library(mod_commands USES psxworld::cli PRIVATE psxworld::game_options psxworld::mod)
target_compile_options(psxworld_mod_commands PRIVATE -O0)
