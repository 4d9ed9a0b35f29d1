psxworld_library(inspect USES psxworld::game
              PRIVATE psxworld::program psxworld::game_options psxworld::assets psxworld::checks nlohmann_json::nlohmann_json PkgConfig::xxhash)
target_compile_definitions(psxworld_inspect PRIVATE PSXWORLD_VERSION="${PROJECT_VERSION}")
