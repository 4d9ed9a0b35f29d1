psxworld_library(assets USES psxworld::game psxworld::pictures PRIVATE psxworld::writers nlohmann_json::nlohmann_json SEPARATE gltf.cpp)
# Optimizing the JSON library takes far longer than it ever saves.
set_source_files_properties(gltf.cpp PROPERTIES COMPILE_OPTIONS -O0)
