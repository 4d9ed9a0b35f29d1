// The SPU's registers and RAM (psx-spx: Sound Processing Unit). No voice ever plays.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace psx::machine::detail {

class Spu {
public:
    static constexpr std::uint32_t kRegisterBytes = 0x400;

    /// Registers are halfwords, at even offsets.
    std::uint32_t read(std::uint32_t offset) const;
    void write(std::uint32_t offset, std::uint32_t value);

    bool has_interrupt_enabled() const;

    /// DMA channel 4.
    std::uint32_t read_ram_word();
    void write_ram_word(std::uint32_t word);

private:
    std::uint16_t& next_ram_halfword();

    std::array<std::uint16_t, kRegisterBytes / 2> registers_{};
    /// 512 KiB once it is first used.
    std::vector<std::uint16_t> ram_;
    /// In halfwords.
    std::uint32_t transfer_position_ = 0;
};

}  // namespace psx::machine::detail
