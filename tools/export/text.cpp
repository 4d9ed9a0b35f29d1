// The world's strings as UTF-8: a number, a tab and the string on each line.
#include <fmt/format.h>

#include "tools/export/export.hpp"
#include "tools/script/text_codec.hpp"

namespace psx::exports {
namespace {

/// Strings may overlap, so without these a small file could make a huge one.
constexpr std::size_t kMaxStrings = 4096, kMaxStringBytes = 4096;

void write_strings(const std::filesystem::path& path, std::size_t count,
                   const std::function<world::Bytes(std::size_t)>& string) {
    std::string lines;
    bool cut = count > kMaxStrings;
    for (std::size_t i = 0; i < std::min(count, kMaxStrings); ++i) {
        const world::Bytes bytes = script::text_bytes(string(i).first(std::min(string(i).size(), kMaxStringBytes)));
        cut = cut || bytes.size() == kMaxStringBytes;
        lines += fmt::format("{}\t", i);
        for (const char c : script::decode_text(bytes)) {
            lines += c == '\n' ? std::string("\\n") : std::string(1, c);
        }
        lines += '\n';
    }
    files::write_file(path, lines);
    if (cut) {
        game::print_finding(
            {.file = path.string(), .cause = "has only the first 4096 strings, and 4096 bytes of each"});
    }
}

}  // namespace

void export_text(const game::Game& game, const std::filesystem::path& folder, const Progress& progress) {
    const world::GameData& data = game.data();
    write_strings(folder / "dialogue.txt", data.texts.size(), [&](std::size_t i) { return data.texts[i]; });
    write_strings(folder / "places.txt", data.place_names.size(), [&](std::size_t i) { return data.place_names[i]; });
    if (const std::optional<game::Source>& words = game.files().words) {
        // A count and 16-bit offsets, of which 0 means none.
        const files::Bytes file = words->peek(0, 0x10000 + kMaxStringBytes);
        write_strings(folder / "words.txt", world::read_u16(file, 0), [&](std::size_t i) {
            const std::size_t offset = world::read_u16(file, 2 + 2 * i);
            return offset == 0 ? world::Bytes() : world::tail(file, offset);
        });
    }
    progress(1, 1);
}

}  // namespace psx::exports
