#include "golden/sets/staging.hpp"

#include <fmt/format.h>
#include <vector>

#include <psxworld/platform/files/input_error.hpp>
#include "golden/sets/golden_folder.hpp"
#include "golden/sets/hash_list.hpp"
#include "platform/files/destination.hpp"
#include "platform/files/file_io.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/written_files.hpp"

namespace psx::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOriginName = "origin";
constexpr std::string_view kOriginHeader = "psxworld-staging 1\n";
constexpr std::string_view kGatheringName = "data";
constexpr std::string_view kReadyName = "ready";
constexpr std::string_view kRemovalMark = ".remove";

fs::path staging_inside(const fs::path& golden) { return golden / ".psxworld-new"; }
fs::path staging_beside(const fs::path& golden) {
    return golden.parent_path() / ("." + golden.stem().string() + ".psxnew");
}

bool is_there(const fs::path& path) { return fs::exists(files::own_status(path)); }

/// How an origin file starts if it was written when the golden folder was as it is now.
std::string origin_start(const fs::path& golden) {
    const fs::path hashes = golden / kHashListName;
    std::error_code missing;
    return fmt::format("{}{:016x}\n", kOriginHeader,
                       fs::is_regular_file(hashes, missing) ? files::hash_file(hashes) : 0);
}

std::string read_origin(const fs::path& staging) {
    constexpr std::uint64_t kMaxOriginBytes = 1 << 16;
    const fs::path file = staging / kOriginName;
    const files::Bytes bytes = is_there(file) ? files::read_file(file, kMaxOriginBytes) : files::Bytes();
    return {bytes.begin(), bytes.end()};
}

/// Carries out one entry of a folder of new files. `place` puts a file at its target.
void carry_out(const fs::path& entry, const fs::path& golden, void (*place)(const fs::path&, const fs::path&)) {
    if (entry.extension() == kRemovalMark && is_golden_data(entry.stem())) {
        fs::remove(golden / entry.stem());
    } else if (is_golden_data(entry)) {
        place(entry, golden / entry.filename());
    }
}

}  // namespace

Staging Staging::create(const fs::path& golden) {
    if (is_there(golden) && !fs::is_directory(golden)) {
        throw files::InputError(golden.string(), "cannot hold golden data: it is a file, or a link that leads nowhere");
    }
    Staging staging(golden, is_there(golden) ? staging_inside(golden) : staging_beside(golden));
    if (std::error_code error; !fs::create_directory(staging.folder_, error)) {
        throw files::InputError(golden.string(), error ? "cannot be written: " + error.message()
                                                       : "another member, or another update, is storing data here");
    }
    return staging;
}

std::optional<Staging> Staging::find(const fs::path& golden) {
    for (const fs::path& folder : {staging_beside(golden), staging_inside(golden)}) {
        if (fs::is_directory(files::own_status(folder))) {
            return Staging(golden, folder);
        }
    }
    return std::nullopt;
}

void Staging::write_origin(const fs::path& journal) const {
    // The path is relative, so that a set can be moved or copied.
    files::write_file(folder_ / kOriginName,
                      origin_start(golden_) + journal.lexically_relative(files::resolved(folder_)).generic_string());
}

std::optional<fs::path> Staging::journal() const {
    const std::string origin = read_origin(folder_);
    if (!origin.starts_with(kOriginHeader)) {
        return std::nullopt;
    }
    return files::resolved(folder_ / origin.substr(origin.find('\n', kOriginHeader.size()) + 1));
}

fs::path Staging::data() const { return folder_ / kGatheringName; }

void Staging::mark_for_removal(const fs::path& file) const {
    files::write_file(data() / file.filename() += kRemovalMark, "");
}

bool Staging::is_half_installed() const { return is_there(folder_ / kReadyName); }

bool Staging::is_outdated() const { return !read_origin(folder_).starts_with(origin_start(golden_)); }

void Staging::install() const {
    if (is_there(data())) {
        files::move_into_place(data(), is_there(golden_) ? folder_ / kReadyName : golden_);
    }
    if (is_half_installed()) {
        for (const fs::directory_entry& entry : files::list_folder(folder_ / kReadyName)) {
            carry_out(entry.path(), golden_, files::move_into_place);
        }
    }
    discard();
}

void Staging::discard() const {
    // Without its origin, what is left of data/ is never taken for whole.
    std::error_code left_for_the_next_update;
    fs::remove(folder_ / kOriginName, left_for_the_next_update);
    files::try_to_remove_tree(folder_);
}

void finish_whole_set_journal(const fs::path& top) {
    const fs::path journal = top / ".psxworld-commit";
    if (!fs::is_directory(files::own_status(journal))) {
        return;
    }
    const std::vector<fs::directory_entry> entries(fs::recursive_directory_iterator(journal), {});
    for (const fs::directory_entry& entry : entries) {
        const fs::path golden = top / entry.path().parent_path().lexically_relative(journal);
        if (golden.extension() == ".golden") {
            // The golden folder may be on another file system.
            carry_out(entry.path(), golden, [](const fs::path& from, const fs::path& to) {
                fs::create_directories(to.parent_path());
                fs::remove(to);
                fs::copy_file(from, to);
                fs::remove(from);
            });
        }
    }
    files::remove_tree(journal);
}

}  // namespace psx::golden
