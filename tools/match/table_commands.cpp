#include "tools/match/table_commands.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include <psxworld/gpu/commands.hpp>
#include "world/draw/scene.hpp"

namespace psx::match {
namespace {

/// PsyQ leaves old bytes in a polygon's padding: above each color but the first, and above the third and fourth texels.
void clear_padding(std::vector<std::uint32_t>& words) {
    const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
    if (opcode.kind() != gpu::CommandKind::kPolygon) {
        return;
    }
    const std::size_t stride = 1 + (opcode.gouraud() ? 1 : 0) + (opcode.textured() ? 1 : 0);
    for (std::size_t corner = 1, point = 1 + stride; point < words.size(); ++corner, point += stride) {
        if (opcode.gouraud()) {
            words[point - 1] &= 0x00FFFFFF;
        }
        if (opcode.textured() && corner >= 2) {
            words[point + 1] &= 0xFFFF;
        }
    }
}

void split_packet(std::span<const std::uint32_t> words, TableCommand place, std::vector<TableCommand>& commands) {
    while (!words.empty()) {
        const gpu::Opcode opcode = gpu::Opcode::of(words[0]);
        if (opcode.length() > words.size()) {
            throw std::runtime_error(
                fmt::format("the packet at 0x{:06X} ends in the middle of a command", place.packet_at));
        }
        place.words.assign(words.data(), words.data() + opcode.length());
        const std::size_t pixels =
            opcode.kind() == gpu::CommandKind::kUpload ? gpu::Transfer::decode(place.words).words() : 0;
        words = words.subspan(std::min(opcode.length() + pixels, words.size()));
        clear_padding(place.words);
        // Command 0 does nothing. PsyQ pads packets with it.
        if (place.code() != 0) {
            commands.push_back(place);
        }
    }
}

}  // namespace

std::vector<TableCommand> read_table(world::Bytes memory, std::uint32_t table_at) {
    constexpr std::uint32_t kEndBit = 0x800000, kRamMask = 0x1FFFFF, kSlots = world::otz::kSky + 1;
    std::vector<TableCommand> commands;
    std::int32_t otz = kSlots;
    std::size_t packets = 0;
    for (std::uint32_t link = table_at + 4 * (kSlots - 1); (link & kEndBit) == 0;) {
        const std::uint32_t at = link & kRamMask, tag = world::read_u32(memory, at), length = tag >> 24;
        if (at % 4 != 0 || !world::holds(memory, at, 4 + 4 * length)) {
            throw std::runtime_error(fmt::format("a link leads to 0x{:06X}, where no packet can be", at));
        }
        if (++packets > kSlots + kMostTableCommands || commands.size() > kMostTableCommands) {
            throw std::runtime_error(
                fmt::format("the links form a loop, or pass the limit of {} commands", kMostTableCommands));
        }
        if (at - table_at < 4 * kSlots) {
            otz = static_cast<std::int32_t>((at - table_at) / 4);
        }
        split_packet(world::records<std::uint32_t>(memory.subspan(at + 4, 4 * length)), {otz, at}, commands);
        link = tag & gpu::packets::kEndOfList;
    }
    if (otz != 0) {
        throw std::runtime_error(fmt::format("the links end in slot {}, before they reach slot 0", otz));
    }
    return commands;
}

}  // namespace psx::match
