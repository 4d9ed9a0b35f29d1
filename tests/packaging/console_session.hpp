// Running the `console` blocks of a Markdown page.
//
// Each "$ command" is run. The lines after it must be in its output, in order, where "..." skips any text. It must exit
// with status 0, unless its last line is "[exit status N]".
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/packaging/consumer_folder.hpp"

namespace psx::test {

/// A fenced block of a page.
struct Block {
    std::string page;
    int line = 0;
    std::string language;
    std::string introduction;  ///< The last line before it that is not blank.
    std::string text;

    bool is_program() const { return language == "c" || language == "cpp"; }
    std::string program() const { return fmt::format("{}_{}", page, line); }
};

/// Appends the page's blocks.
void read_blocks(const std::filesystem::path& file, std::vector<Block>& blocks);

struct ShownCommand {
    std::string text, output;
    int status = 0;
};

std::vector<ShownCommand> commands_of(const std::string& session);

bool shows(std::string_view output, std::string_view expected);

/// Runs the commands of a `console` block in `subfolder`, and checks what they give.
void run_session(const ConsumerFolder& folder, const std::filesystem::path& subfolder, const std::string& session);

}  // namespace psx::test
