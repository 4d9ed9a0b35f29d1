// The walk that DMA makes along an ordering table.
#include "gpu/detail/core.hpp"

namespace psx::gpu::detail {
namespace {

constexpr std::uint32_t kLinkBits = 0xFFFFFF;
constexpr std::uint32_t kEndBit = 0x800000;

struct Survey {
    ListResult result;
    std::size_t packets = 0;  ///< before the end or the fault
};

/// A list with a cycle of this length: finds the first packet that it would come to twice.
Survey survey_cycle(const packets::DrawList& list, std::size_t length) {
    const auto next = [&](std::uint32_t link) { return list.memory[link / 4] & kLinkBits; };
    std::uint32_t behind = list.first_link & kLinkBits;
    std::uint32_t ahead = behind;
    for (std::size_t step = 0; step < length; ++step) {
        ahead = next(ahead);
    }
    std::size_t packets = length;
    for (; ahead != behind; ++packets) {
        ahead = next(ahead);
        behind = next(behind);
    }
    return {{ListResult::End::kCycle, ahead}, packets};
}

/// Follows the links without drawing. Brent's method finds a cycle with no memory of the packets passed.
Survey survey(const packets::DrawList& list) {
    std::uint32_t link = list.first_link & kLinkBits;
    std::uint32_t marker = packets::kEndOfList;
    std::size_t marked_at = 0;
    std::size_t count = 0;
    for (; (link & kEndBit) == 0; ++count) {
        const std::size_t index = link / 4;
        if (link % 4 != 0 || index >= list.memory.size() || list.memory[index] >> 24 >= list.memory.size() - index) {
            return {{ListResult::End::kBadLink, link}, count};
        }
        if (link == marker) {
            return survey_cycle(list, count - marked_at);
        }
        if (count >= 2 * marked_at) {
            marker = link;
            marked_at = count;
        }
        link = list.memory[index] & kLinkBits;
    }
    return {{}, count};
}

}  // namespace

ListResult Core::submit(const packets::DrawList& list) {
    const Survey found = survey(list);
    std::uint32_t link = list.first_link & kLinkBits;
    for (std::size_t packet = 0; packet < found.packets; ++packet) {
        const std::uint32_t tag = list.memory[link / 4];
        if (tag >> 24 != 0) {
            link_ = link;
            write_gp0(list.memory.subspan(link / 4 + 1, tag >> 24));
        }
        link = tag & kLinkBits;
    }
    link_.reset();
    return found.result;
}

}  // namespace psx::gpu::detail
