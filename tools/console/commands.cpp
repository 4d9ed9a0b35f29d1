#include "tools/console/commands.hpp"

#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/png.hpp>

namespace psx::cli {

void EmulatorArguments::add_to(Command& command) {
    command.output_folder("--out", out, "Where the pictures of a mismatch go");
    command.option("--time-limit", seconds, "The longest that the console may take to start, or over one frame or case")
        .value_name("SECONDS")
        .between(1, 86400);
}

std::string leave_pictures(const std::filesystem::path& stem, const golden::Picture& host,
                           const golden::Picture& console) {
    std::string lines = "  " + golden::compare(host, console).summary + "\n";
    const auto leave = [&](const char* ending, const golden::Picture& picture) {
        golden::write_png(stem.string() + ending, picture);
        lines += "  " + stem.string() + ending + "\n";
    };
    leave("-host.png", host);
    leave("-console.png", console);
    leave("-diff.png", golden::difference_picture(host, console));
    return lines;
}

void add_console_commands(Command& program) {
    add_disc_command(program);
    add_parity_command(program);
    add_chips_command(program);
}

}  // namespace psx::cli
