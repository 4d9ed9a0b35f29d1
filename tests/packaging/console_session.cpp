#include "tests/packaging/console_session.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "platform/files/file_io.hpp"

namespace psx::test {

void read_blocks(const std::filesystem::path& file, std::vector<Block>& blocks) {
    std::istringstream lines(files::read_text(file, 1 << 20));
    std::string introduction;
    std::size_t indent = 0;
    bool inside = false;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
        if (line.compare(start, 3, "```") == 0) {
            inside = !inside;
            if (inside) {
                blocks.push_back({file.stem(), number, line.substr(start + 3), std::exchange(introduction, ""), ""});
                indent = start;
            }
        } else if (inside) {
            blocks.back().text += line.substr(std::min(indent, start)) + "\n";
        } else if (start < line.size()) {
            introduction = line.substr(start);
        }
    }
}

std::vector<ShownCommand> commands_of(const std::string& session) {
    constexpr std::string_view kStatus = "[exit status ";
    std::vector<ShownCommand> commands;
    std::istringstream lines(session);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("$ ")) {
            commands.push_back({.text = line.substr(2)});
            continue;
        }
        REQUIRE_FALSE(commands.empty());
        ShownCommand& command = commands.back();
        if (command.text.ends_with('\\')) {
            command.text += "\n" + line;
        } else if (line.starts_with(kStatus)) {
            command.status = std::stoi(line.substr(kStatus.size()));
        } else {
            command.output += line + "\n";
        }
    }
    return commands;
}

bool shows(std::string_view output, std::string_view expected) {
    while (!expected.empty()) {
        const std::size_t length = std::min({expected.find('\n'), expected.find("..."), expected.size()});
        std::string_view part = expected.substr(0, length);
        expected.remove_prefix(std::min(expected.size(), length + (expected.substr(length).starts_with('.') ? 3 : 1)));
        part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
        part.remove_suffix(part.size() - (part.find_last_not_of(' ') + 1));
        const std::size_t found = output.find(part);
        if (found == std::string_view::npos) {
            return false;
        }
        output.remove_prefix(found + part.size());
    }
    return true;
}

void run_session(const ConsumerFolder& folder, const std::filesystem::path& subfolder, const std::string& session) {
    for (const ShownCommand& command : commands_of(session)) {
        const Outcome outcome = folder.attempt("exec 2>&1; set +o pipefail\n" + command.text, subfolder);
        INFO("$ " << command.text << "\n" << outcome.out);
        CHECK(shows(outcome.out, command.output));
        CHECK(outcome.status == command.status);
    }
}

}  // namespace psx::test
