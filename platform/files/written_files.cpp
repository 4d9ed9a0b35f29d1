#include "platform/files/written_files.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <array>
#include <memory>

#include "platform/files/file_io.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/system.hpp"
#include "platform/files/words.hpp"

namespace psx::files {
namespace {

constexpr std::string_view kWrittenListName = ".psxworld-files";
constexpr std::string_view kWrittenListHeader = "psxworld-files 1\n";
constexpr std::uint64_t kMaxWrittenListBytes = 64 << 20;
constexpr std::size_t kHashDigits = 16;

bool is_plain_file(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_regular_file(path, missing);
}

}  // namespace

WrittenFiles::WrittenFiles(std::filesystem::path folder) : folder_(std::move(folder)) {
    const ReadingOwnFiles own;
    const std::filesystem::path list = folder_ / kWrittenListName;
    const Bytes bytes = is_plain_file(list) ? read_file(list, kMaxWrittenListBytes) : Bytes();
    const std::string text(bytes.begin(), bytes.end());
    if (!text.starts_with(kWrittenListHeader)) {
        return;
    }
    for (const std::string_view line : split_words(std::string_view(text).substr(kWrittenListHeader.size()), "\n")) {
        const auto hash = parse_number<std::uint64_t>(line.substr(0, kHashDigits), 16);
        const std::filesystem::path name = os::path_of(line.substr(std::min(line.size(), kHashDigits + 1)));
        if (hash && !name.has_root_path() && std::ranges::count(name, "..") == 0) {
            hashes_[name.generic_string()] = *hash;
        }
    }
}

bool WrittenFiles::is_unchanged(const std::filesystem::path& name) const {
    const auto listed = hashes_.find(name.generic_string());
    return listed != hashes_.end() && is_plain_file(folder_ / name) && hash_file(folder_ / name) == listed->second;
}

void WrittenFiles::add(const std::filesystem::path& name) {
    if (is_plain_file(folder_ / name)) {
        hashes_[name.generic_string()] = hash_file(folder_ / name);
    }
}

void WrittenFiles::remove_unchanged() {
    for (const auto& entry : hashes_) {
        if (is_unchanged(entry.first)) {
            std::filesystem::remove(folder_ / entry.first);
        }
    }
    hashes_.clear();
}

void WrittenFiles::save() const {
    std::string text(kWrittenListHeader);
    for (const auto& [name, hash] : hashes_) {
        text += fmt::format("{:016x} {}\n", hash, name);
    }
    if (hashes_.empty()) {
        std::error_code none_to_remove;
        std::filesystem::remove(folder_ / kWrittenListName, none_to_remove);
    } else {
        write_file(folder_ / kWrittenListName, text);
    }
}

std::uint64_t hash_file(const std::filesystem::path& path) {
    const ReadingOwnFiles own;
    InputFile file(path);
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    XXH3_64bits_reset(state.get());
    for (std::array<std::uint8_t, 1 << 16> piece; !file.ended();) {
        XXH3_64bits_update(state.get(), piece.data(), file.read(piece));
    }
    return XXH3_64bits_digest(state.get());
}

}  // namespace psx::files
