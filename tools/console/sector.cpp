#include "tools/console/sector.hpp"

#include <algorithm>

#include "platform/ps1/protocol/sector_address.hpp"

namespace psx::console {
namespace {

constexpr std::size_t kHeaderAt = 12, kSubheaderAt = 16, kEdcAt = 2072, kParityPAt = 2076, kParityQAt = 2248;

constexpr auto kEdcTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t remainder = byte;
        for (int bit = 0; bit < 8; ++bit) {
            remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? 0xD8018001 : 0);
        }
        table[byte] = remainder;
    }
    return table;
}();

/// In GF(256), modulo x^8 + x^4 + x^3 + x^2 + 1.
constexpr std::uint8_t times_alpha(std::uint8_t value) {
    return static_cast<std::uint8_t>(value << 1 ^ ((value & 0x80) != 0 ? 0x1D : 0));
}

constexpr auto kOverAlphaPlusOne = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const auto value = static_cast<std::uint8_t>(i);
        table[times_alpha(value) ^ value] = value;
    }
    return table;
}();

/// Works on `Count` Reed-Solomon codewords side by side. Each gets the two last symbols that bring to zero both the sum
/// of its symbols and their sum weighted by falling powers of alpha.
template <std::size_t Count>
class Codewords {
public:
    void append(const std::uint8_t* symbols) {
        for (std::size_t i = 0; i < Count; ++i) {
            sums_[i] ^= symbols[i];
            weighted_[i] = times_alpha(weighted_[i] ^ symbols[i]);
        }
    }

    void write_parity(std::uint8_t* out) const {
        for (std::size_t i = 0; i < Count; ++i) {
            out[i] = kOverAlphaPlusOne[times_alpha(weighted_[i]) ^ sums_[i]];
            out[Count + i] = out[i] ^ sums_[i];
        }
    }

private:
    std::array<std::uint8_t, Count> sums_{}, weighted_{};
};

/// From the header on, a sector is 26 rows of 43 pairs of bytes, whose last two rows are P. P covers the columns, and
/// Q the diagonals.
void write_ecc(RawSector& sector) {
    constexpr std::size_t kRows = 26, kColumns = 43;
    const std::uint8_t* const grid = &sector[kHeaderAt];
    Codewords<2 * kColumns> p;
    for (std::size_t row = 0; row < kRows - 2; ++row) {
        p.append(grid + 2 * kColumns * row);
    }
    p.write_parity(&sector[kParityPAt]);

    Codewords<2 * kRows> q;
    for (std::size_t column = 0; column < kColumns; ++column) {
        std::array<std::uint8_t, 2 * kRows> symbols{};
        for (std::size_t diagonal = 0; diagonal < kRows; ++diagonal) {
            std::copy_n(grid + 2 * ((diagonal + column) % kRows * kColumns + column), 2, &symbols[2 * diagonal]);
        }
        q.append(symbols.data());
    }
    q.write_parity(&sector[kParityQAt]);
}

}  // namespace

RawSector encode_sector(std::uint32_t number, std::span<const std::uint8_t> data, bool ends_file) {
    constexpr std::uint8_t kDataSubmode = 0x08, kEndOfRecordAndFile = 0x81;
    RawSector sector{};
    std::fill_n(&sector[1], 10, 0xFF);
    sector[kSubheaderAt + 2] = sector[kSubheaderAt + 6] = kDataSubmode | (ends_file ? kEndOfRecordAndFile : 0);
    std::ranges::copy(data, &sector[kRawSectorData]);

    std::uint32_t edc = 0;
    for (std::size_t at = kSubheaderAt; at < kEdcAt; ++at) {
        edc = edc >> 8 ^ kEdcTable[(edc ^ sector[at]) & 0xFF];
    }
    for (std::size_t i = 0; i < 4; ++i) {
        sector[kEdcAt + i] = static_cast<std::uint8_t>(edc >> 8 * i);
    }

    // In mode 2 the ECC takes the header as zero, so that is written last.
    write_ecc(sector);
    std::ranges::copy(ps1::address_of(number), &sector[kHeaderAt]);
    sector[kHeaderAt + 3] = 2;
    return sector;
}

}  // namespace psx::console
