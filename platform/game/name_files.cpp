#include "platform/game/name_files.hpp"

#include <fmt/format.h>

#include <utility>

namespace psx::game {
namespace {

/// The retail files are under 40 KiB, and their names lie within 64 KiB of a section's start.
constexpr std::uint64_t kMaxNameFileBytes = 1U << 20;

/// A section of kernel.bin whose records each begin with the offset of a name in a section of text.
struct NamedRecords {
    world::NameKind kind;
    std::size_t first_index, count, record_bytes;
    /// Where the file's header has the offsets of the two sections.
    std::size_t records_word, text_word;
};

constexpr std::array<NamedRecords, 4> kNamedRecords = {{{world::NameKind::kSpell, 0, 57, 60, 0x08, 0x84},
                                                        {world::NameKind::kCharacter, 0, 11, 36, 0x1C, 0x98},
                                                        {world::NameKind::kItem, 0, 33, 24, 0x20, 0x9C},
                                                        {world::NameKind::kItem, 33, 166, 4, 0x24, 0xA0}}};

/// Adds names from one file, and warns about the first that it cannot take.
class NameTaker {
public:
    NameTaker(const Source& file, world::NameTable& names, Findings& findings)
        : file_(file), bytes_(file.peek(0, kMaxNameFileBytes)), names_(names), findings_(findings) {}

    world::Bytes bytes() const { return bytes_; }

    /// `pointer_at` is where the file has the name's offset, for the warning.
    void take(world::NameKind kind, std::size_t index, std::size_t pointer_at, std::uint64_t name_at) {
        if (!world::holds(bytes_, pointer_at, 2) || name_at >= bytes_.size()) {
            warn(pointer_at, "a name lies outside the file, which is cut short or damaged");
        } else if (!names_.add(kind, index, world::tail(bytes_, static_cast<std::size_t>(name_at)))) {
            warn(pointer_at,
                 fmt::format("the names take more than the limit of {} bytes", world::NameTable::kTextBytes));
        }
    }

    void warn(std::size_t offset, const std::string& cause) {
        if (!std::exchange(warned_, true)) {
            findings_.add({.file = file_.name(),
                           .place = fmt::format("offset {:#x}", offset),
                           .cause = cause + "; messages show a stand-in for each name that is missing"});
        }
    }

private:
    const Source& file_;
    files::Bytes bytes_;
    world::NameTable& names_;
    Findings& findings_;
    bool warned_ = false;
};

}  // namespace

void take_kernel_names(const Source& kernel, world::NameTable& names, Findings& findings) {
    constexpr std::uint32_t kSections = 56;
    constexpr std::uint16_t kNoName = 0xFFFF;
    NameTaker taker(kernel, names, findings);
    if (world::read_u32(taker.bytes(), 0) != kSections) {
        taker.warn(0, "the file does not begin with its count of 56 sections");
        return;
    }
    for (const NamedRecords& section : kNamedRecords) {
        const std::size_t records = world::read_u32(taker.bytes(), section.records_word);
        const std::uint64_t text = world::read_u32(taker.bytes(), section.text_word);
        for (std::size_t i = 0; i < section.count; ++i) {
            const std::size_t record = records + i * section.record_bytes;
            if (const std::uint16_t name = world::read_u16(taker.bytes(), record); name != kNoName) {
                taker.take(section.kind, section.first_index + i, record, text + name);
            }
        }
    }
}

void take_dictionary_words(const Source& namedic, world::NameTable& names, Findings& findings) {
    NameTaker taker(namedic, names, findings);
    // No code can name a word beyond the table's capacity.
    const std::size_t count =
        std::min<std::size_t>(world::read_u16(taker.bytes(), 0), world::NameTable::capacity(world::NameKind::kWord));
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t pointer_at = 2 + 2 * i;
        taker.take(world::NameKind::kWord, i, pointer_at, world::read_u16(taker.bytes(), pointer_at));
    }
}

}  // namespace psx::game
