#include "tools/mod/packing.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "platform/files/text.hpp"
#include "platform/game/iroj.hpp"
#include "tools/writers/bytes.hpp"

namespace psx::mod {
namespace {

using FileList = std::vector<const NamedFile*>;

constexpr std::string_view kDirectFolder = "direct/";

std::string xml_element(std::string_view tag, std::string_view text) {
    std::string escaped;
    for (const char c : files::printable_lines(text)) {
        escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    }
    return text.empty() ? "" : fmt::format("  <{0}>{1}</{0}>\n", tag, escaped);
}

Bytes iroj_of(const Manifest& manifest, const FileList& changed) {
    const std::string xml = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<ModInfo>\n" + xml_element("ID", manifest.id) +
                            xml_element("Name", manifest.name) + xml_element("Author", manifest.author) +
                            xml_element("Version", manifest.version) +
                            xml_element("Description", manifest.description) + xml_element("Category", "World Models") +
                            "</ModInfo>\n";
    const Bytes xml_bytes(xml.begin(), xml.end());
    std::vector<std::pair<std::string, world::Bytes>> members = {{"mod.xml", xml_bytes}};
    for (const NamedFile* file : changed) {
        members.emplace_back(std::string(kDirectFolder) + file->path, file->bytes);
    }
    return game::write_iroj(members);
}

/// world.fs, world.fi and world.fl.
struct ArchiveBytes {
    Bytes fs, fi, fl;

    void add(world::Bytes stored, std::size_t unpacked_size, std::uint32_t method) {
        writers::put_u32(fi, unpacked_size);
        writers::put_u32(fi, fs.size());
        writers::put_u32(fi, method);
        writers::put_all(fs, stored);
    }
};

/// Every member in its order and with no gaps. Those that are not replaced stay as they are packed, and the list of
/// names stays as it is, because the game looks members up by their whole path. Takes the files that it uses out of
/// `changed`.
ArchiveBytes repacked(const game::FsArchiveFiles& base, FileList& changed) {
    constexpr std::size_t kIndexRecordBytes = 12;
    ArchiveBytes archive = {.fl = base.fl.read_all(game::kMaxNameListBytes)};
    std::size_t record = 0;
    for (const game::ListedFile& member : game::list_fs_archive(base.fs, base.fi, base.fl)) {
        const auto replacement = std::ranges::find_if(changed, [&member](const NamedFile* file) {
            return file->path.ends_with("/" + std::string(member.name()));
        });
        if (replacement != changed.end()) {
            archive.add((*replacement)->bytes, (*replacement)->bytes.size(), 0);
            changed.erase(replacement);
        } else {
            const std::uint32_t size = base.fi.read_u32(record);
            const std::uint32_t offset = base.fi.read_u32(record + 4);
            const std::uint32_t method = base.fi.read_u32(record + 8);
            archive.add(base.fs.read(offset, method == 0 ? size : std::uint64_t{4} + base.fs.read_u32(offset)), size,
                        method);
        }
        if (archive.fs.size() > 2 * kMaxProjectFileBytes) {
            base.fi.fail(record, "the members add up to more than 512 MiB: the index is damaged");
        }
        record += kIndexRecordBytes;
    }
    return archive;
}

void pack_for_demaster(const BuiltProject& built, Package& package) {
    const auto in_world_archive = [](const NamedFile* file) { return file->path.starts_with("world/"); };
    FileList changed = built.changed_files();
    for (const NamedFile* file : changed) {
        if (!in_world_archive(file)) {
            package.warnings.push_back(fmt::format(
                "{} is left out: it belongs in the game's main archive, which psxworld does not rewrite", file->path));
        }
    }
    std::erase_if(changed, std::not_fn(in_world_archive));
    package.possible_paths = {"DEMASTER_EXP/data/world.fs", "DEMASTER_EXP/data/world.fi", "DEMASTER_EXP/data/world.fl"};
    if (changed.empty()) {
        return;
    }
    ArchiveBytes archive;
    if (built.archive) {
        archive = repacked(*built.archive, changed);
    } else {
        package.warnings.emplace_back(
            "the project was not unpacked from a PC release's archive, so this world.fs lacks the game's music "
            "and other languages; for the real game, unpack the Remastered release");
        changed.clear();
        for (const NamedFile& file : built.result.files.all()) {
            if (in_world_archive(&file) && !file.bytes.empty()) {
                changed.push_back(&file);
            }
        }
    }
    for (const NamedFile* file : changed) {
        std::string line = fmt::format("{}c:/ff8/data/eng/{}\r\n",
                                       archive.fl.empty() || archive.fl.back() == '\n' ? "" : "\r\n", file->path);
        std::ranges::replace(line, '/', '\\');
        writers::put_all(archive.fl, line);
        archive.add(file->bytes, file->bytes.size(), 0);
    }
    package.files = {{package.possible_paths[0], archive.fs},
                     {package.possible_paths[1], archive.fi},
                     {package.possible_paths[2], archive.fl}};
}

}  // namespace

Package pack_project(const BuiltProject& built, Layout layout) {
    Package package;
    const FileList changed = built.changed_files();
    if (layout == Layout::kIroj) {
        package.files = {{std::string(kIrojName), iroj_of(built.manifest, changed)}};
    } else if (layout == Layout::kDemaster) {
        pack_for_demaster(built, package);
    } else {
        for (const NamedFile& file : built.result.files.all()) {
            package.possible_paths.push_back(std::string(layout == Layout::kFfnx ? kDirectFolder : "") + file.path);
            if (layout == Layout::kFfnx ? std::ranges::count(changed, &file) != 0 : !file.bytes.empty()) {
                package.files.push_back({package.possible_paths.back(), file.bytes});
            }
        }
    }
    // The first of the sections that hold the game's sound, which psxworld cannot make.
    constexpr auto kSoundEffects = static_cast<world::Section>(19);
    const NamedFile* const wmset = &built.result.files.all()[static_cast<std::size_t>(world::GameFile::kWmset)];
    if (layout != Layout::kLoose && std::ranges::count(changed, wmset) != 0 &&
        built.result.files.section(kSoundEffects).size() <= 4) {
        package.notes.emplace_back(
            "this world has no sound in wmset sections 19, 20 and 42 to 47, and the real game needs it; "
            "for the real game, start from `mod unpack --game` with your own copy");
    }
    return package;
}

}  // namespace psx::mod
