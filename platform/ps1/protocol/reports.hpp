// What the console's programs tell the host. A report is a line of the emulator's output: kReportMark, the letter of
// its kind, and its words in hex, each after a space.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace psx::ps1 {

inline constexpr char kReportMark = '@';

enum class Report : char {
    kDigest = 'H',   ///< a Digest
    kData = 'D',     ///< some of the words that the next digest covers
    kTiming = 'T',   ///< a FrameTiming
    kUsage = 'U',    ///< a Usage, which ends a world's job
    kFailure = 'F',  ///< text in place of words
    kCrash = 'X',    ///< Cause, EPC and BadVaddr
};

/// A 64-bit hash that costs the R3000A one multiplication a word. Each step is one-to-one both in the state and in
/// the word, so a change to a single word always changes the result.
struct Digest {
    std::uint32_t low = 0x243F6A88, high = 0x85A308D3;

    constexpr void add(std::span<const std::uint32_t> words) {
        std::uint32_t a = low, b = high;
#pragma GCC unroll 8
        for (const std::uint32_t word : words) {
            const std::uint64_t product = std::uint64_t{a ^ word} * 0x9E3779B1U;
            a = b + static_cast<std::uint32_t>(product >> 32);
            b = static_cast<std::uint32_t>(product);
        }
        low = a, high = b;
    }

    static constexpr Digest of(std::span<const std::uint32_t> words) {
        Digest digest;
        digest.add(words);
        return digest;
    }

    constexpr bool operator==(const Digest&) const = default;
};

/// One frame of a run at the console's own pace.
struct FrameTiming {
    /// CPU cycles in step() and in draw(), less those spent waiting.
    std::uint32_t step = 0, draw = 0;
    /// Cycles spent waiting for the CD drive, and for the GPU to finish the frame before.
    std::uint32_t disc = 0, gpu = 0;
    /// Vertical blanks from the previous picture to this picture, and how many the world asked for.
    std::uint32_t vblanks = 0, vblanks_asked = 0;
};

struct Usage {
    /// The bytes of stack that were never used. At 0, the stack may have overflowed.
    std::uint32_t stack_bytes_left = 0;
    std::uint32_t disc_retries = 0;
};

}  // namespace psx::ps1
