#include "platform/game/lzs.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace psx::game {
namespace {

constexpr std::size_t kRing = 4096;
/// Where in the ring the first byte goes.
constexpr std::size_t kRingStart = 0xFEE;
constexpr std::size_t kShortestMatch = 3;
constexpr std::size_t kLongestMatch = 18;

/// Remembers where each sequence of three bytes was seen.
class MatchFinder {
public:
    struct Match {
        std::size_t from = 0, length = 0;
    };

    explicit MatchFinder(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    /// Each call must be for a later position than the previous call.
    Match longest_at(std::size_t at) {
        constexpr int kTries = 16;
        const std::size_t most = std::min(kLongestMatch, bytes_.size() - at);
        if (most < kShortestMatch) {
            return {};
        }
        for (; known_ < at; ++known_) {
            before_[known_ % kRing] = std::exchange(latest_[hash(known_)], known_);
        }
        Match best;
        std::size_t from = latest_[hash(at)];
        for (int i = 0; i < kTries && best.length < most && from < at && at - from <= kRing - kLongestMatch; ++i) {
            const std::uint8_t* const start = &bytes_[at];
            const auto length =
                static_cast<std::size_t>(std::mismatch(start, start + most, &bytes_[from]).first - start);
            best = length > best.length ? Match{from, length} : best;
            from = before_[from % kRing];
        }
        return best;
    }

private:
    static constexpr std::size_t kNever = ~std::size_t{0};

    std::size_t hash(std::size_t at) const {
        return (bytes_[at] * 1089 + bytes_[at + 1] * 33 + bytes_[at + 2]) % kRing;
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t known_ = 0;
    std::vector<std::size_t> latest_ = std::vector(kRing, kNever);
    std::vector<std::size_t> before_ = std::vector(kRing, kNever);
};

}  // namespace

files::Bytes unpack_lzs(std::span<const std::uint8_t> stream, std::size_t limit) {
    // The output itself serves as the ring. Two bytes of stream give at most 18.
    files::Bytes out(std::min(limit, stream.size() * kLongestMatch / 2));
    std::size_t size = 0;
    unsigned flags = 1;  // with a 1 above the bits that are left
    for (std::size_t at = 0; at < stream.size() && size < out.size();) {
        if (flags == 1) {
            flags = stream[at++] | 0x100U;
            continue;
        }
        if ((flags & 1) != 0) {
            out[size++] = stream[at++];
        } else if (stream.size() - at < 2) {
            break;
        } else {
            const std::size_t position = stream[at] | (stream[at + 1] & 0xF0U) << 4;
            const std::size_t distance = (kRingStart + size - position - 1) % kRing + 1;
            const std::size_t end = std::min(out.size(), size + (stream[at + 1] & 0x0F) + kShortestMatch);
            for (at += 2; size < end; ++size) {
                out[size] = distance <= size ? out[size - distance] : 0;
            }
        }
        flags >>= 1;
    }
    out.resize(size);
    return out;
}

files::Bytes pack_lzs(std::span<const std::uint8_t> bytes) {
    files::Bytes stream;
    MatchFinder finder(bytes);
    std::size_t flags_at = 0;
    for (std::size_t at = 0, item = 0; at < bytes.size(); ++item) {
        if (item % 8 == 0) {
            flags_at = stream.size();
            stream.push_back(0);
        }
        const MatchFinder::Match match = finder.longest_at(at);
        if (match.length < kShortestMatch) {
            stream[flags_at] |= static_cast<std::uint8_t>(1U << item % 8);
            stream.push_back(bytes[at++]);
        } else {
            const std::size_t position = (kRingStart + match.from) % kRing;
            stream.push_back(static_cast<std::uint8_t>(position));
            stream.push_back(static_cast<std::uint8_t>((position >> 4 & 0xF0) | (match.length - kShortestMatch)));
            at += match.length;
        }
    }
    return stream;
}

}  // namespace psx::game
