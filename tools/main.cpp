#include "tools/cli/all_commands.hpp"

int main(int argc, char** argv) { return psx::cli::run_program(argc, argv, psx::cli::add_all_commands); }
