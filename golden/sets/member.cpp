#include "golden/sets/member.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <psxworld/golden/recordings/reader.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/destination.hpp"
#include "platform/files/folders.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kGoldenExtension = ".golden";

bool named_as_member(const fs::path& path) { return named_as_scenario(path) || named_as_recording(path); }

Member member_at(const fs::path& source, const fs::path& root) {
    fs::path golden = source.parent_path() / (named_as_scenario(source) ? source.stem() : source.filename());
    return {source.lexically_relative(root).generic_string(), source, golden += kGoldenExtension};
}

class SetSearch {
public:
    explicit SetSearch(GoldenSet& set) : set_(set) {}

    /// Adds the members, and returns the golden folders.
    std::set<fs::path> run() {
        for (waiting_.push_back(set_.root); !waiting_.empty();) {
            const fs::path folder = std::move(waiting_.front());
            waiting_.pop_front();
            if (searched_.insert(files::resolved(folder)).second) {
                set_.folders.push_back(folder);
                std::ranges::for_each(files::list_folder(folder), [this](const auto& entry) { meet(entry); });
            }
        }
        return std::move(golden_folders_);
    }

private:
    void meet(const fs::directory_entry& entry) {
        const fs::path& path = entry.path();
        if (path.filename().string().starts_with('.')) {
            return;
        }
        std::error_code error;
        const bool is_folder = entry.is_directory(error);
        if (!is_folder && named_as_member(path)) {
            set_.members.push_back(member_at(path, set_.root));
        } else if (error && error != std::errc::no_such_file_or_directory &&
                   error != std::errc::too_many_symbolic_link_levels) {
            throw files::InputError(path.string(), "cannot be read: " + error.message());
        } else if (error) {
            set_.warnings.push_back(path.string() + ": this link leads nowhere, so nothing behind it is checked");
        } else if (is_folder && path.extension() == kGoldenExtension) {
            golden_folders_.insert(path);
        } else if (is_folder && !is_symlink(files::own_status(path))) {
            waiting_.push_front(path);
        } else if (is_folder && files::lies_in(set_.root, path)) {
            set_.warnings.push_back(path.string() +
                                    ": this link leads back to the set or above it, and is not followed");
        } else if (is_folder) {
            // Links come last, so that a folder that has a name of its own in the set goes by that name.
            waiting_.push_back(path);
        }
    }

    GoldenSet& set_;
    std::deque<fs::path> waiting_;
    std::set<fs::path> searched_, golden_folders_;
};

void find_in_folder(GoldenSet& set) {
    std::set<fs::path> unclaimed = SetSearch(set).run();
    std::set<fs::path> claimed;
    for (const Member& member : set.members) {
        if (!claimed.insert(member.golden).second) {
            throw files::InputError(member.source.string(), "another file's golden data has the same name");
        }
        unclaimed.erase(member.golden);
    }
    // Recordings are often made by a build. A recording that failed to appear must not pass unseen.
    for (const fs::path& folder : unclaimed) {
        if (named_as_recording(folder.stem())) {
            set.members.push_back(member_at(folder.parent_path() / folder.stem(), set.root));
        } else {
            set.warnings.push_back(folder.string() + ": its scenario has gone");
        }
    }
    std::ranges::sort(set.members, {}, &Member::name);
}

}  // namespace

bool named_as_scenario(const fs::path& path) { return files::lower_case(path.extension().string()) == ".toml"; }

GoldenSet GoldenSet::find(const fs::path& path) {
    GoldenSet set = {path};
    if (fs::is_directory(path)) {
        find_in_folder(set);
    } else if (named_as_member(path)) {
        set.root = path.has_parent_path() ? path.parent_path() : ".";
        set.members = {member_at(set.root / path.filename(), set.root)};
        set.folders = {set.root};
    }
    if (set.members.empty()) {
        throw files::InputError(path.string(), "found no scenario (.toml), stream (.gpu) or dump (.psxgpu)");
    }
    return set;
}

void GoldenSet::keep_shard(std::size_t index, std::size_t count) {
    std::vector<Member> kept;
    for (std::size_t i = index - 1; i < members.size(); i += count) {
        kept.push_back(std::move(members[i]));
    }
    members = std::move(kept);
}

}  // namespace psx::golden
