#include "platform/game/disc_sheet.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/system.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "platform/game/disc_image.hpp"
#include "platform/game/listing.hpp"

namespace psx::game {
namespace {

/// Without blank lines or outer spaces. Old rips are in all manner of encodings, so the bytes are left as they are.
std::vector<std::string> lines_of_sheet(const Source& sheet) {
    constexpr std::uint64_t kMaxSheetBytes = 1U << 16;
    const files::Bytes bytes = sheet.read_all(kMaxSheetBytes);
    std::string text(bytes.begin(), bytes.end());
    if (text.starts_with(files::kByteOrderMark)) {
        text.erase(0, files::kByteOrderMark.size());
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw files::InputError(sheet.name(), std::string(files::kNotUtf8));
    }
    std::vector<std::string> lines;
    for (const std::string_view line : files::split_words(text, "\r\n")) {
        if (const std::size_t first = line.find_first_not_of(" \t"); first != std::string_view::npos) {
            lines.emplace_back(line.substr(first, line.find_last_not_of(" \t") + 1 - first));
        }
    }
    return lines;
}

/// From `FILE "name" BINARY`, or the same without the quotes.
std::string name_in_file_line(std::string_view line) {
    line.remove_prefix(line.find_first_not_of(" \t", 4));
    line = line.starts_with('"') ? line.substr(1, line.find('"', 1) - 1) : line.substr(0, line.find_last_of(" \t"));
    return std::string(line.substr(0, line.find_last_not_of(" \t") + 1));
}

/// From minutes:seconds:frames.
std::optional<std::uint64_t> sectors_in_time(std::string_view time) {
    constexpr std::array<std::uint64_t, 3> kSectorsPerUnit = {60 * 75, 75, 1};
    const std::vector<std::string_view> parts = files::split_words(time, ":");
    std::uint64_t sectors = 0;
    for (std::size_t i = 0; i < kSectorsPerUnit.size(); ++i) {
        const std::optional<std::uint8_t> part =
            parts.size() == kSectorsPerUnit.size() ? files::parse_number<std::uint8_t>(parts[i]) : std::nullopt;
        if (!part) {
            return std::nullopt;
        }
        sectors += *part * kSectorsPerUnit[i];
    }
    return sectors;
}

/// Whether `name` may be `spelled` in another encoding: the ASCII at its start and at its end is the same.
bool is_respelling(std::string_view spelled, std::string_view name) {
    const auto is_foreign = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
    const auto head = static_cast<std::size_t>(std::ranges::find_if(spelled, is_foreign) - spelled.begin());
    if (head == spelled.size() || std::ranges::none_of(name, is_foreign)) {
        return false;
    }
    std::string_view tail = spelled.substr(spelled.rend() - std::find_if(spelled.rbegin(), spelled.rend(), is_foreign));
    // In Shift JIS, the second byte of a character may look like an ASCII letter.
    tail.remove_prefix(!tail.empty() && tail[0] >= '@' ? 1 : 0);
    return name.starts_with(spelled.substr(0, head)) && name.ends_with(tail);
}

/// The file that a sheet names. Sheets made on Windows differ from the file in letter case or encoding, or keep the
/// folder that they were made in.
Source open_named_file(const std::filesystem::path& sheet, std::string spelled) {
    std::ranges::replace(spelled, '\\', '/');
    const std::filesystem::path folder = sheet.parent_path();
    const std::filesystem::path named = files::os::path_of(spelled);
    if (std::error_code absent; std::filesystem::is_regular_file(folder / named, absent)) {
        return Source::of_file(folder / named);
    }
    const std::string wanted = plain_path(spelled.substr(spelled.rfind('/') + 1));
    const std::string extension = spelled.substr(std::min(spelled.rfind('.'), spelled.size()));
    const std::string own_name = plain_path(sheet.stem().string() + extension);
    const std::string plain_folder = plain_path((full_path(folder) / "").string());
    const Listing listing = list_folder(folder, Search::kInstallFolders);
    if (const ListedFile* member = find_member(listing, plain_folder + wanted)) {
        return member->open();
    }
    if (const ListedFile* member = find_member(listing, plain_folder + own_name);
        member != nullptr && files::utf8_length(spelled) != spelled.size()) {
        return member->open();
    }
    Listing alike;
    std::ranges::copy_if(listing, std::back_inserter(alike), [&](const ListedFile& member) {
        return member.folder() == plain_folder && is_respelling(wanted, member.name());
    });
    if (alike.size() == 1) {
        return alike[0].open();
    }
    throw files::InputError(sheet.string(),
                            fmt::format("names the image \"{}\", {}", files::printable(plain_path(spelled)),
                                        alike.empty() ? "which is not beside it"
                                                      : "in an encoding that several files beside it could match; open "
                                                        "the image itself"));
}

Source open_cue_track(const std::filesystem::path& cue) {
    const CueTrack track = first_data_track(Source::of_file(cue));
    const Source image = open_named_file(cue, track.file);
    // Some sheets describe a pregap that their image lacks.
    const Source from_index = image.from(track.offset);
    return open_disc_image(from_index) ? from_index : image;
}

std::string plain_name_of(const std::filesystem::path& path) { return plain_path(path.filename().string()); }

}  // namespace

bool is_disc_sheet_name(std::string_view name) {
    return name.ends_with(".cue") || name.ends_with(".ccd") || name.ends_with(".m3u") || name.ends_with(".m3u8");
}

CueTrack first_data_track(const Source& cue) {
    constexpr std::uint64_t kRawSectorBytes = 2352;
    std::optional<CueTrack> first_file;
    std::string file;
    std::uint64_t sector_bytes = 0;  // 0 outside a data track
    for (const std::string& line : lines_of_sheet(cue)) {
        const std::string lower = files::lower_case(line);
        const std::vector<std::string_view> words = files::split_words(lower);
        if (words.size() >= 2 && words[0] == "file") {
            file = name_in_file_line(line);
            first_file = first_file.value_or(CueTrack{file});
        } else if (words.size() >= 3 && words[0] == "track") {
            const std::string_view size = words[2].substr(words[2].find('/') + 1);
            sector_bytes = words[2] == "audio" ? 0 : files::parse_number<std::uint16_t>(size).value_or(kRawSectorBytes);
        } else if (words.size() >= 3 && words[0] == "index" && files::parse_number<int>(words[1]) == 1 &&
                   sector_bytes != 0 && !file.empty()) {
            return {file, sectors_in_time(words[2]).value_or(0) * sector_bytes};
        }
    }
    if (!first_file) {
        throw files::InputError(cue.name(), "is not a cue sheet: it has no FILE line");
    }
    return *first_file;
}

Source open_disc_sheet(const std::filesystem::path& sheet) {
    const std::string name = plain_name_of(sheet);
    if (name.ends_with(".cue")) {
        return open_cue_track(sheet);
    }
    if (name.ends_with(".ccd")) {
        return open_named_file(sheet, sheet.stem().string() + ".img");
    }
    for (const std::string& line : lines_of_sheet(Source::of_file(sheet))) {
        if (line.starts_with('#')) {
            continue;
        }
        Source disc = open_named_file(sheet, line);
        const std::string disc_name = plain_name_of(disc.name());
        if (disc_name.ends_with(".cue") || disc_name.ends_with(".ccd")) {
            return open_disc_sheet(disc.name());
        }
        if (is_disc_sheet_name(disc_name)) {
            throw files::InputError(sheet.string(), "names another playlist, not a disc");
        }
        return disc;
    }
    throw files::InputError(sheet.string(), "is a playlist that names no disc");
}

}  // namespace psx::game
