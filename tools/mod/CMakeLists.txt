psxworld_library(mod USES psxworld::assets psxworld::checks psxworld::script_tools psxworld::writers
                 PRIVATE PkgConfig::tinygltf GIF::GIF csv::csv PkgConfig::xxhash tomlplusplus::tomlplusplus
                 SEPARATE manifest.cpp)
set_source_files_properties(manifest.cpp PROPERTIES COMPILE_OPTIONS -O0)
