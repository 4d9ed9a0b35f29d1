#include "tools/cli/path_checks.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/destination.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/words.hpp"

namespace psx::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kStandardOutput = 1;

class PathChecker {
public:
    void add_input(const Declaration& option, const fs::path& path) {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (error && !option.opened_by_command && files::lower_case(path.string()) != option.or_word) {
            throw files::InputError(path.string(), "cannot be read: " + error.message());
        }
        if (fs::is_directory(status)) {
            input_folders_.push_back(path);
        }
        files::note_input(path);
    }

    void add_output_folder(const Declaration& option, const fs::path& path) {
        if (std::ranges::count(option.endings, files::lower_case(path.extension().string())) != 0) {
            add_output_file(option, path);
            return;
        }
        files::require_writable_folder(path);
        if (const fs::path* input = input_folder_around(path); input != nullptr && option.apart_from_inputs) {
            throw files::InputError(path.string(), fmt::format("is in the input {}; give {} a folder outside it",
                                                               input->string(), option.name));
        }
        claim(option, path);
        for (const std::string& name : option.holds) {
            add_file(option, path / name);
        }
    }

    void add_output_file(const Declaration& option, const fs::path& path) {
        add_file(option, path);
        const fs::path* input = input_folder_around(path);
        if (input != nullptr && (option.apart_from_inputs || would_replace_other_file(option, path))) {
            throw files::InputError(
                path.string(), fmt::format("is part of the input {}; give the output another name", input->string()));
        }
        if (files::destination_of(path).descriptor == kStandardOutput) {
            option.store_path(files::set_standard_output_aside());
        }
    }

private:
    /// A new file in an input folder does no harm, as with `--game .`, and neither does replacing an earlier output.
    static bool would_replace_other_file(const Declaration& option, const fs::path& path) {
        const files::Destination destination = files::destination_of(path);
        const std::string name = files::lower_case(destination.path.filename().string());
        return fs::is_regular_file(destination.status) && fs::file_size(path) > 0 &&
               std::ranges::none_of(option.endings, [&](const std::string& ending) { return name.ends_with(ending); });
    }

    const fs::path* input_folder_around(const fs::path& path) const {
        const auto found =
            std::ranges::find_if(input_folders_, [&](const fs::path& folder) { return files::lies_in(path, folder); });
        return found == input_folders_.end() ? nullptr : &*found;
    }

    void add_file(const Declaration& option, const fs::path& path) {
        files::plan_output(path);
        files::require_writable_file(path);
        if (const files::Destination destination = files::destination_of(path); !destination.is_stream()) {
            claim(option, destination.path);
        }
    }

    /// Two options may share a folder, but not a file.
    void claim(const Declaration& option, const fs::path& path) {
        const auto [earlier, is_new] = claims_.emplace(files::resolved(path), &option);
        if (!is_new && (option.kind == OptionKind::kOutputFile || earlier->second->kind == OptionKind::kOutputFile)) {
            throw files::InputError(path.string(), fmt::format("both {} and {} would write it; give each its own name",
                                                               earlier->second->name, option.name));
        }
    }

    std::vector<fs::path> input_folders_;
    std::map<fs::path, const Declaration*> claims_;
};

}  // namespace

void check_paths(const std::deque<Declaration>& options) {
    files::guard_inputs();
    PathChecker checker;
    for (const auto& [kind, add] : {std::pair{OptionKind::kInput, &PathChecker::add_input},
                                    {OptionKind::kOutputFolder, &PathChecker::add_output_folder},
                                    {OptionKind::kOutputFile, &PathChecker::add_output_file}}) {
        for (const Declaration& option : options) {
            for (std::size_t i = 0; option.kind == kind && i < option.paths.size(); ++i) {
                (checker.*add)(option, option.paths[i]);
            }
        }
    }
}

}  // namespace psx::cli
