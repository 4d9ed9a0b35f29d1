psxworld_library(cli USES psxworld::files PRIVATE CLI11::CLI11)
target_compile_definitions(psxworld_cli PRIVATE PSXWORLD_VERSION="${PROJECT_VERSION}")
