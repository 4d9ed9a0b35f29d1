#include "golden/sets/verdict.hpp"

#include <fmt/format.h>

namespace psx::golden {

void Exhibit::set_packets(Point pixel, const std::vector<PixelEvent>& events) {
    packets_heading = fmt::format("{} the first wrong pixel, ({}, {})",
                                  events.empty() ? "No packet wrote" : "The packets behind", pixel.x, pixel.y);
    for (const PixelEvent& event : events) {
        packets.push_back(event.text());
    }
}

}  // namespace psx::golden
