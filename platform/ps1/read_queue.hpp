// The reads that the CD drive has yet to do, and which of them is next. It knows nothing of the hardware.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "platform/ps1/protocol/executable.hpp"

namespace psx::ps1 {

class ReadQueue {
public:
    static constexpr std::size_t kCapacity = 24;

    /// What one sector gives to one read: its bytes from `skip` on go to `into`.
    struct Piece {
        std::uint32_t skip = 0;
        std::span<std::uint8_t> into;
    };

    /// `position` counts bytes of user data from the start of the disc. False if the queue is full.
    bool add(std::uint32_t position, std::span<std::uint8_t> into) {
        if (count_ == kCapacity) {
            return false;
        }
        if (!into.empty()) {
            reads_[count_++] = {into.data(), position, into};
        }
        return true;
    }

    bool is_open(const std::uint8_t* start) const { return find(start) != count_; }

    /// Moves a read to the front.
    void hurry(const std::uint8_t* start) {
        if (const std::size_t index = find(start); index != count_) {
            move_to_front(index);
        }
    }

    /// Chooses the next sector, given that the drive is about to read sector `head`. The front read goes on if it has
    /// begun or is `awaited`. Otherwise the read that is nearest to `head` comes to the front.
    std::optional<std::uint32_t> choose(std::uint32_t head, const std::uint8_t* awaited) {
        if (count_ == 0) {
            return std::nullopt;
        }
        if (reads_[0].start != awaited && reads_[0].start == reads_[0].rest.data()) {
            const auto distance = [head](const Read& read) {
                return read.sector() < head ? head - read.sector() : read.sector() - head;
            };
            const Read* nearest = std::ranges::min_element(reads_.data(), reads_.data() + count_, {}, distance);
            move_to_front(nearest - reads_.data());
        }
        return reads_[0].sector();
    }

    /// Takes from the queue a piece that this sector holds. Several reads may want the same sector.
    std::optional<Piece> take(std::uint32_t sector) {
        for (std::size_t i = 0; i < count_; ++i) {
            Read& read = reads_[i];
            if (read.sector() != sector) {
                continue;
            }
            const std::uint32_t skip = read.position % kSectorBytes;
            const Piece piece = {skip, read.rest.first(std::min<std::size_t>(read.rest.size(), kSectorBytes - skip))};
            read.position += static_cast<std::uint32_t>(piece.into.size());
            read.rest = read.rest.subspan(piece.into.size());
            if (read.rest.empty()) {
                std::copy(reads_.data() + i + 1, reads_.data() + count_, &read);
                --count_;
            }
            return piece;
        }
        return std::nullopt;
    }

    /// How many reads want this sector next.
    std::size_t demand(std::uint32_t sector) const {
        return std::ranges::count(reads_.data(), reads_.data() + count_, sector, &Read::sector);
    }

private:
    struct Read {
        const std::uint8_t* start = nullptr;
        std::uint32_t position = 0;
        std::span<std::uint8_t> rest;

        std::uint32_t sector() const { return position / kSectorBytes; }
    };

    std::size_t find(const std::uint8_t* start) const {
        return std::ranges::find(reads_.data(), reads_.data() + count_, start, &Read::start) - reads_.data();
    }
    void move_to_front(std::size_t index) {
        const Read read = reads_[index];
        std::copy_backward(reads_.data(), reads_.data() + index, reads_.data() + index + 1);
        reads_[0] = read;
    }

    std::array<Read, kCapacity> reads_{};
    std::size_t count_ = 0;
};

}  // namespace psx::ps1
