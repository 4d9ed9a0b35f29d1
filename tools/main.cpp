#include "tools/cli/all_commands.hpp"
#include "tools/opening/opening.hpp"

int main(int argc, char** argv) {
    return psx::cli::run_program(argc, argv, psx::cli::add_all_commands, psx::cli::words_to_open);
}
