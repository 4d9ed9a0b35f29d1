#include "platform/game/save_file.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cstring>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/little_endian.hpp"
#include "platform/game/listing.hpp"
#include "platform/game/lzs.hpp"

namespace psx::game {
namespace {

constexpr std::size_t kSaveBlockBytes = 8192;
constexpr std::size_t kSavemapAt = 0x180;
constexpr int kCardSlots = 15;
constexpr std::size_t kCardEntryBytes = 128;
constexpr std::uint32_t kFirstBlockInUse = 0x51;

struct SaveContainer {
    const char* name;
    std::string_view magic;
    std::size_t magic_at;
    std::size_t first_block;
    bool is_card = false;
    std::size_t stream_at = 0;
};

constexpr std::array<SaveContainer, 7> kPlainSaveContainers = {{
    {"memory card", "MC", 0, kSaveBlockBytes, true},
    {"single save block", "SC", 0, 0},
    {"PS3 save (.psv)", "VSP", 1, 132},
    {"memory card (.mem or .vgs)", "MC", 64, 64 + kSaveBlockBytes, true},
    {"PSP memory card (.vmp)", "MC", 128, 128 + kSaveBlockBytes, true},
    {"single save with its directory entry (.mcs)", "SC", 128, 128},
    {"DexDrive memory card (.gme)", "MC", 3904, 3904 + kSaveBlockBytes, true},
}};

bool has_magic(world::Bytes bytes, std::size_t at, std::string_view magic) {
    return world::holds(bytes, at, magic.size()) && std::memcmp(&bytes[at], magic.data(), magic.size()) == 0;
}

/// `start` is at least the first 4 KiB of a file of `size` bytes.
std::optional<SaveContainer> recognize_save(world::Bytes start, std::uint64_t size) {
    const std::uint64_t first = world::read_u32(start, 0);
    // Compressed data has any two letters somewhere, so these come first.
    if (first == std::uint64_t{world::read_u32(start, 4)} + 4 &&
        has_magic(unpack_lzs(world::tail(start, 8), 2), 0, "SC")) {
        return SaveContainer{.name = "Switch save", .stream_at = 8};
    }
    if (first + 4 == size || has_magic(unpack_lzs(world::tail(start, 4), 2), 0, "SC")) {
        return SaveContainer{.name = "PC save", .stream_at = 4};
    }
    // A DexDrive's header holds comments, in which the other magics may occur.
    if (has_magic(start, 0, "123-456-STD")) {
        return kPlainSaveContainers.back();
    }
    for (const SaveContainer& container : kPlainSaveContainers) {
        if (has_magic(start, container.magic_at, container.magic)) {
            return container;
        }
    }
    return std::nullopt;
}

bool is_our_product(std::string_view name) {
    return name.starts_with("BASLUSP00892") || name.starts_with("BISLPSP01880") || name.starts_with("BESLESP0208");
}

}  // namespace

bool SaveFile::is_save(const Source& source) {
    return source.size() <= kMaxSaveFileBytes && recognize_save(source.peek(0, 4096), source.size());
}

SaveFile::SaveFile(const std::filesystem::path& path) : SaveFile(Source::of_file(path)) {}

SaveFile::SaveFile(const Source& source) : name_(source.name()), file_(source.read_all(kMaxSaveFileBytes)) {
    const std::optional<SaveContainer> container = recognize_save(file_, file_.size());
    if (!container) {
        source.fail(0, "this is not a memory card or a save, or its start is damaged");
    }
    container_ = container->name;
    first_block_ = container->first_block;
    stream_at_ = container->stream_at;
    content_ = file_;
    std::size_t needed = first_block_ + kSaveBlockBytes * (container->is_card ? kCardSlots : 1);
    if (stream_at_ != 0) {
        content_ = unpack_lzs(source.read(stream_at_, source.read_u32(stream_at_ - 4)), kMaxSaveFileBytes + 1);
        needed = kSavemapAt + kSavemapBytes;
    }
    if (content_.size() < needed || content_.size() > kMaxSaveFileBytes) {
        throw files::InputError(name_, fmt::format("is cut short or damaged: a {} holds {} bytes, and this one {}",
                                                   container_, needed, content_.size()));
    }
    if (container->is_card) {
        list_card();
    } else {
        slots_.push_back({.fault = savemap_fault(world::tail(content_, savemap_offset({})))});
    }
}

SaveFile SaveFile::blank() {
    files::Bytes block(kSaveBlockBytes);
    constexpr std::string_view kHeader = "SC\x11\x01psxworld";  // one icon, one block, the title
    std::copy(kHeader.begin(), kHeader.end(), block.begin());
    format_savemap(std::span(block).subspan(kSavemapAt));
    return SaveFile(Source::of_bytes("a new save", std::move(block)));
}

void SaveFile::list_card() {
    for (int number = 1; number <= kCardSlots; ++number) {
        const world::Bytes entry = world::tail(content_, first_block_ - kSaveBlockBytes + number * kCardEntryBytes);
        if (world::read_u32(entry, 0) != kFirstBlockInUse) {
            continue;
        }
        SaveSlot slot = {number};
        for (std::size_t at = 10; at < 30 && entry[at] != 0; ++at) {
            slot.name += entry[at] >= ' ' && entry[at] <= '~' ? static_cast<char>(entry[at]) : '?';
        }
        const world::Bytes savemap = world::tail(content_, savemap_offset(slot));
        slot.fault = savemap_fault(savemap);
        slot.is_ours = slot.fault.empty() || (is_our_product(slot.name) && has_savemap_magic(savemap));
        if (!slot.is_ours) {
            slot.fault = "it holds another game's file, or one that is not a save";
        }
        slots_.push_back(std::move(slot));
    }
}

std::size_t SaveFile::savemap_offset(const SaveSlot& slot) const {
    return first_block_ + (slot.number - 1) * kSaveBlockBytes + kSavemapAt;
}

const SaveSlot& SaveFile::slot(int number) const {
    const SaveSlot* faulty = nullptr;
    std::string usable;
    for (const SaveSlot& slot : slots_) {
        if (slot.fault.empty() && (number == 0 || number == slot.number)) {
            return slot;
        }
        if (slot.fault.empty()) {
            usable += fmt::format("{} {}", usable.empty() ? "; there is a save in slot" : ",", slot.number);
        } else if (faulty == nullptr && (number == 0 ? slot.is_ours : number == slot.number)) {
            faulty = &slot;
        }
    }
    if (faulty != nullptr) {
        throw files::InputError(name_, fmt::format("slot {}", faulty->number), faulty->fault + usable);
    }
    throw files::InputError(name_, number == 0 ? "holds no Final Fantasy VIII save"
                                               : fmt::format("has nothing in slot {}{}", number, usable));
}

world::SaveData SaveFile::read(const SaveChoice& choice) const {
    return read_savemap(world::tail(content_, savemap_offset(slot(choice.slot))), choice.layout);
}

SavePreview SaveFile::preview(int slot_number) const {
    return preview_savemap(world::tail(content_, savemap_offset(slot(slot_number))));
}

files::Bytes SaveFile::with(const world::SaveData& save, const SaveChoice& choice) const {
    files::Bytes content = content_;
    write_savemap(std::span(content).subspan(savemap_offset(slot(choice.slot))), save, choice.layout);
    if (content == content_) {
        return file_;
    }
    if (stream_at_ == 0) {
        return content;
    }
    const files::Bytes stream = pack_lzs(content);
    files::Bytes file;
    while (file.size() < stream_at_) {
        files::append_little_endian(file, stream_at_ - file.size() - 4 + stream.size());
    }
    file.insert(file.end(), stream.begin(), stream.end());
    const world::Bytes trailer = world::tail(file_, stream_at_ + world::read_u32(file_, stream_at_ - 4));
    file.insert(file.end(), trailer.begin(), trailer.end());
    return file;
}

void SaveFile::write_new(const std::filesystem::path& path, const world::SaveData& save,
                         const SaveChoice& choice) const {
    std::error_code reported_on_writing;
    if (std::filesystem::exists(path, reported_on_writing)) {
        throw files::InputError(path.string(), "exists already, and a save is only ever written as a new file");
    }
    files::write_file(path, with(save, choice));
}

bool is_meant_as_save(const std::filesystem::path& path) {
    const std::string extension = plain_path(path.extension().string());
    const auto among = [&extension](std::initializer_list<std::string_view> extensions) {
        return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
    };
    std::error_code reported_on_opening;
    if (!std::filesystem::is_regular_file(path, reported_on_opening) ||
        among({".obj", ".one", ".fs", ".fi", ".fl", ".zzz", ".cue", ".chd"})) {
        return false;
    }
    return among({".mcr", ".mcd", ".mc", ".mcs", ".srm", ".vm1", ".ps", ".psm", ".ddf", ".mci", ".mem", ".vgs", ".vmp",
                  ".gme", ".psv", ".ff8", ".sav"}) ||
           plain_path(path.filename().string()).starts_with("save") || SaveFile::is_save(Source::of_file(path));
}

std::filesystem::path unused_save_path(const std::filesystem::path& original) {
    std::error_code reported_on_writing;
    for (int number = 1;; ++number) {
        std::filesystem::path path = original;
        path.replace_filename(fmt::format("{}-{}{}", original.stem().string(), number, original.extension().string()));
        if (!std::filesystem::exists(path, reported_on_writing)) {
            return path;
        }
    }
}

}  // namespace psx::game
