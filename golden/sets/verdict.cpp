#include "golden/sets/verdict.hpp"

#include <fmt/format.h>

namespace psx::golden {

void Exhibit::set_packets(Point pixel, const std::vector<PixelWrite>& writes) {
    packets_heading = fmt::format("{} the first wrong pixel, ({}, {})",
                                  writes.empty() ? "No packet wrote" : "The packets behind", pixel.x, pixel.y);
    for (const PixelWrite& write : writes) {
        packets.push_back(write.text());
    }
}

}  // namespace psx::golden
