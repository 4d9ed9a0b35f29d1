// What a command has declared about each of its options.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace psx::cli {

enum class OptionKind { kText, kNumber, kInput, kOutputFile, kOutputFolder };

struct Declaration {
    /// Such as "--out" or "FILE".
    std::string name;
    OptionKind kind = OptionKind::kText;
    bool required = false;
    std::int64_t least = 0, most = 0;

    /// The next five are set by the functions of Option that have their names.
    std::vector<std::string> endings, holds;
    std::string or_word;
    bool apart_from_inputs = false;
    bool opened_by_command = false;

    /// The paths that the user gave.
    std::vector<std::filesystem::path> paths;
    /// Hands a path to the command.
    std::function<void(const std::filesystem::path&)> store_path;
};

}  // namespace psx::cli
