psxworld_library(mod USES psxworld::assets psxworld::checks psxworld::script_tools psxworld::writers
                 PRIVATE PkgConfig::tinygltf GIF::GIF csv::csv PkgConfig::xxhash tomlplusplus::tomlplusplus
                 SEPARATE manifest.cpp)
# Nothing here is hot, and the highest optimization would double the time that it takes to compile.
target_compile_options(psxworld_mod PRIVATE $<$<NOT:$<BOOL:${PSXWORLD_SANITIZED}>>:-Og>)
set_source_files_properties(manifest.cpp PROPERTIES COMPILE_OPTIONS -O0)
