#include "tools/assets/outputs.hpp"

#include <algorithm>
#include <list>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/destination.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/written_files.hpp"

namespace psx::assets {
namespace {

/// Writes a few files beside their places, and only then moves them in. If the disk fills up, the last of them fails,
/// so committing the last one first leaves all of the old files as they were.
void write_together(const std::filesystem::path& folder, std::span<const Output> outputs) {
    std::list<files::AtomicFile> staged;
    for (const Output& output : outputs) {
        staged.emplace_front(folder / output.path).write(output.content.read(0, output.content.size()));
    }
    for (files::AtomicFile& file : staged) {
        file.commit();
    }
}

}  // namespace

bool holds_already(const std::filesystem::path& file, const game::Source& content) {
    const files::ReadingOwnFiles only_to_compare;
    std::error_code missing;
    return std::filesystem::is_regular_file(file, missing) &&
           std::filesystem::file_size(file, missing) == content.size() &&
           files::read_file(file, content.size()) == content.read(0, content.size());
}

void write_outputs(const std::filesystem::path& folder, const std::vector<Output>& outputs, const OutputRules& rules) {
    // Each staged file holds a descriptor open.
    constexpr std::size_t kMaxStaged = 32;
    files::WrittenFiles written(folder);
    std::error_code missing;
    for (const Output& output : outputs) {
        const std::filesystem::path file = folder / output.path;
        files::refuse_if_input(file);
        files::require_writable_file(file);
        if (!rules.force && std::filesystem::is_regular_file(file, missing) && !written.is_unchanged(output.path) &&
            !holds_already(file, output.content)) {
            throw files::InputError(file.string(),
                                    "psxworld did not write this file as it is now, so nothing was written; give "
                                    "another folder, or --force to replace it");
        }
    }
    for (std::size_t first = 0; first < outputs.size(); first += kMaxStaged) {
        const std::span batch = std::span(outputs).subspan(first, std::min(kMaxStaged, outputs.size() - first));
        write_together(folder, batch);
        for (const Output& output : batch) {
            written.add(output.path);
        }
        written.save();
    }
    for (const std::string& path : rules.outdated) {
        if (std::ranges::find(outputs, path, &Output::path) != outputs.end() ||
            !std::filesystem::exists(folder / path, missing)) {
            continue;
        }
        if (written.is_unchanged(path)) {
            std::filesystem::remove(folder / path);
        } else {
            files::print_warning((folder / path).string() +
                                 ": is not part of this build, but stays, because psxworld did not write it");
        }
    }
}

}  // namespace psx::assets
