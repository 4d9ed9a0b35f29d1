#include "tools/script/script_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/little_endian.hpp"
#include "tools/script/spelling.hpp"
#include "tools/script/text_codec.hpp"
#include "world/data/game_data.hpp"

namespace psx::script {
namespace {

struct LastFault final : world::Reporter {
    void report(const world::Diagnostic& diagnostic) override { fault = diagnostic; }
    world::Diagnostic fault;
};

bool looks_like_text(world::Bytes bytes) {
    return bytes.size() > 4 && std::ranges::all_of(bytes, [](std::uint8_t byte) {
               return byte != 0xFF && (byte >= ' ' || byte == '\n' || byte == '\r' || byte == '\t');
           });
}

void add_section(ScriptFile& file, Section section, world::Bytes bytes) {
    if (bytes.size() > kMaxSectionBytes) {
        throw files::InputError(file.name, fmt::format("section {}", name_of(section)),
                                "a script section holds at most 1 MiB");
    }
    file.scripts.sections[section].assign(bytes.begin(), bytes.end());
}

}  // namespace

WmsetFile::WmsetFile(std::vector<std::uint8_t> bytes, std::string name)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
    LastFault reporter;
    if (!world::read_wmset_layout(bytes_, static_cast<std::uint32_t>(bytes_.size()), layout_, reporter)) {
        throw files::InputError(name_, fmt::format("offset 0x{:X}", reporter.fault.offset), reporter.fault.cause);
    }
}

bool WmsetFile::looks_like_one(world::Bytes bytes) {
    const std::uint32_t first = world::read_u32(bytes, 0);
    LastFault reporter;
    world::WmsetLayout layout;
    return first <= 4 * world::kWmsetSections + 4 && Instruction::at(bytes, first).kind() == OpKind::kUnknown &&
           world::read_wmset_layout(bytes, UINT32_MAX, layout, reporter);
}

world::Bytes WmsetFile::section(Section which) const {
    const world::SectionRange range = layout_[static_cast<std::size_t>(which)];
    return world::Bytes(bytes_).subspan(range.offset, range.size);
}

std::vector<std::uint8_t> WmsetFile::with(const Assembly& assembly) const {
    constexpr std::size_t kMostTexts = 1024, kLongestText = 16384;
    std::map<Section, std::vector<std::uint8_t>> changed = assembly.sections;
    if (!assembly.texts.empty()) {
        std::map<int, std::vector<std::uint8_t>> texts = assembly.texts;
        const world::OffsetList old(section(Section::kTexts));
        for (std::size_t id = 0; id < old.size(); ++id) {
            const world::Bytes text = text_bytes(old[id]);
            if (id == kMostTexts || text.size() > kLongestText) {
                throw files::InputError(name_, "section 13", "its strings are too many or too long to be rewritten");
            }
            texts.try_emplace(static_cast<int>(id), text.begin(), text.end());
        }
        changed[Section::kTexts] = text_section(texts);
    }
    std::vector<std::uint8_t> file(bytes_.begin(), bytes_.begin() + layout_[0].offset);
    for (std::size_t index = 0; index < world::kWmsetSections; ++index) {
        if (file.size() % 4 != 0) {
            throw files::InputError(name_, fmt::format("section {}", index - 1),
                                    "its new length is not a multiple of 4");
        }
        const auto found = changed.find(static_cast<Section>(index));
        const world::Bytes bytes = found != changed.end() ? found->second : section(static_cast<Section>(index));
        files::store_little_endian(file, 4 * index, file.size());
        file.insert(file.end(), bytes.begin(), bytes.end());
    }
    return file;
}

std::string ScriptFile::describe(Section section, std::uint32_t offset) const {
    if (const auto map = scripts.maps.find(section); map != scripts.maps.end()) {
        if (const auto after = map->second.places.upper_bound(offset); after != map->second.places.begin()) {
            return std::prev(after)->second.describe();
        }
    }
    return fmt::format("section {}, offset 0x{:X}", name_of(section), offset);
}

ScriptFile scripts_of(const WmsetFile& wmset, std::optional<Section> only) {
    ScriptFile file = {.name = wmset.name(), .wmset = wmset};
    for (const SectionName& entry : kScriptSections) {
        if (only.value_or(entry.section) == entry.section) {
            add_section(file, entry.section, wmset.section(entry.section));
        }
    }
    return file;
}

ScriptFile read_script_file(const std::filesystem::path& path, const Reading& reading) {
    files::Bytes bytes = files::read_file(path, world::kMaxResidentFileBytes);
    const std::string extension = lower_case(path.extension().string());
    ScriptFile file = {path.string()};
    if (!reading.raw && (extension == ".wms" || looks_like_text(bytes))) {
        file.is_source = true;
        file.scripts = assemble(files::text_of(bytes, file.name), file.name);
        auto& sections = file.scripts.sections;
        std::erase_if(sections,
                      [&](const auto& entry) { return reading.section.value_or(entry.first) != entry.first; });
        if (reading.section && sections.empty()) {
            throw files::InputError(file.name, fmt::format("it has no section '{}'", name_of(*reading.section)));
        }
    } else if (!reading.raw && (extension == ".obj" || WmsetFile::looks_like_one(bytes))) {
        file = scripts_of(WmsetFile(std::move(bytes), file.name), reading.section);
    } else {
        add_section(file, reading.section.value_or(Section::kEventScripts), bytes);
    }
    return file;
}

}  // namespace psx::script
