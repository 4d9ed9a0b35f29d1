psxworld_library(cli USES psxworld::files PRIVATE CLI11::CLI11)
target_compile_definitions(psxworld_cli PRIVATE PSXWORLD_VERSION="${PROJECT_VERSION}")
# Parsing a command line is never hot, and optimizing CLI11 is slow.
target_compile_options(psxworld_cli PRIVATE -O0)
