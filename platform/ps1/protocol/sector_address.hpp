// A sector's address on a CD: minute, second and frame in BCD, counted from two seconds before sector 0.
#pragma once

#include <array>
#include <cstdint>

namespace psx::ps1 {

using SectorAddress = std::array<std::uint8_t, 3>;

constexpr SectorAddress address_of(std::uint32_t sector) {
    const auto bcd = [](std::uint32_t value) { return static_cast<std::uint8_t>(value / 10 * 16 + value % 10); };
    const std::uint32_t frames = sector + 150;
    return {bcd(frames / (60 * 75)), bcd(frames / 75 % 60), bcd(frames % 75)};
}

constexpr std::uint32_t sector_at(SectorAddress address) {
    const auto value = [](std::uint8_t bcd) { return bcd / 16U * 10 + bcd % 16U; };
    return (value(address[0]) * 60 + value(address[1])) * 75 + value(address[2]) - 150;
}

}  // namespace psx::ps1
