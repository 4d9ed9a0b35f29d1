// The walk that DMA makes along an ordering table.
#include <algorithm>

#include "gpu/detail/core.hpp"

namespace psx::gpu::detail {
namespace {

constexpr std::uint32_t kLinkBits = 0xFFFFFF;
constexpr std::uint32_t kEndBit = 0x800000;
constexpr std::size_t kConsoleRamWords = (2 << 20) / 4;
constexpr std::size_t kDevelopmentRamWords = (8 << 20) / 4;

/// The memory that a list lies in. If it has the size of a console's RAM, it is addressed as DMA addresses RAM: it
/// repeats up to 8 MiB, and the low two bits of a link are ignored.
class ListMemory {
public:
    explicit ListMemory(std::span<const std::uint32_t> words)
        : words_(words),
          is_ram_(words.size() == kConsoleRamWords || words.size() == kDevelopmentRamWords),
          index_mask_(is_ram_ ? words.size() - 1 : kLinkBits) {}

    std::size_t index_of(std::uint32_t link) const { return link / 4 & index_mask_; }
    std::uint32_t next(std::uint32_t link) const { return words_[index_of(link)] & kLinkBits; }

    bool holds_packet(std::uint32_t link) const {
        const std::size_t index = link / 4;
        return is_ram_ || (link % 4 == 0 && index < words_.size() && words_[index] >> 24 < words_.size() - index);
    }

private:
    std::span<const std::uint32_t> words_;
    bool is_ram_;
    std::size_t index_mask_;
};

struct ListExtent {
    ListResult result;
    std::size_t packets = 0;  ///< how many come before the end or the fault
};

/// For a list with a cycle of this length: finds the first packet that the walk would come to twice.
ListExtent measure_cycle(const ListMemory& memory, std::uint32_t first_link, std::size_t length) {
    std::uint32_t behind = first_link;
    std::uint32_t ahead = first_link;
    for (std::size_t step = 0; step < length; ++step) {
        ahead = memory.next(ahead);
    }
    std::size_t packets = length;
    for (; memory.index_of(ahead) != memory.index_of(behind); ++packets) {
        ahead = memory.next(ahead);
        behind = memory.next(behind);
    }
    return {{ListResult::End::kCycle, ahead}, packets};
}

/// Follows the links without drawing. Brent's method finds a cycle without remembering the packets that were passed.
ListExtent measure_list(const ListMemory& memory, std::uint32_t first_link) {
    std::uint32_t marker = packets::kEndOfList;
    std::size_t marked_at = 0;
    std::size_t count = 0;
    for (std::uint32_t link = first_link; (link & kEndBit) == 0; link = memory.next(link), ++count) {
        if (!memory.holds_packet(link)) {
            return {{ListResult::End::kBadLink, link}, count};
        }
        if (link == marker) {
            return measure_cycle(memory, first_link, count - marked_at);
        }
        if (count >= 2 * marked_at) {
            marker = link;
            marked_at = count;
        }
    }
    return {{}, count};
}

}  // namespace

ListResult Core::submit(const packets::DrawList& list) {
    const ListMemory memory(list.memory);
    std::uint32_t link = list.first_link & kLinkBits;
    const ListExtent extent = measure_list(memory, link);
    for (std::size_t packet = 0; packet < extent.packets; ++packet) {
        const std::size_t index = memory.index_of(link);
        const std::uint32_t tag = list.memory[index];
        if (const std::size_t length = tag >> 24; length != 0) {
            const std::span<const std::uint32_t> rest = list.memory.subspan(index + 1);
            if (length <= rest.size()) [[likely]] {
                write_packet(link, rest.first(length));
            } else {
                // The packet runs off the end of RAM, and goes on at its start.
                std::array<std::uint32_t, 255> words{};
                std::ranges::copy(list.memory.first(length - rest.size()), std::ranges::copy(rest, words.begin()).out);
                write_packet(link, std::span(words).first(length));
            }
        }
        link = tag & kLinkBits;
    }
    return extent.result;
}

}  // namespace psx::gpu::detail
