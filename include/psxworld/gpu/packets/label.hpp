// Labels give names to a program's commands, which the `psxworld gpu` tools and the golden report then show.
//
//     scene.extras.add(scene.table, depth, labeled("player", triangle));   // names one primitive
//     gpu.write_gp0(words_of(Label("sky")));                               // names all until the next label
//
// A label is made of GP0 words that the GPU ignores, so it can stand in an ordering table, survives in every recording
// format, and can be sent by a program in any language. Each word holds up to three bytes of UTF-8, the first in its
// lowest byte, padded with zeros. The first word's command is 1Dh and the others' is 1Eh. An empty label ends the last.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace psx::gpu::packets {

inline constexpr std::uint32_t kLabelStart = 0x1D000000;
inline constexpr std::uint32_t kLabelMore = 0x1E000000;
inline constexpr std::size_t kLongestLabel = 96;  ///< in bytes

constexpr bool is_label_word(std::uint32_t word) {
    return word >> 24 == kLabelStart >> 24 || word >> 24 == kLabelMore >> 24;
}

/// How many words a label of this many bytes takes.
constexpr std::size_t label_length(std::size_t bytes) { return bytes == 0 ? 1 : (bytes + 2) / 3; }

/// One of the label_length() words of a label.
constexpr std::uint32_t label_word(std::string_view text, std::size_t index) {
    std::uint32_t word = index == 0 ? kLabelStart : kLabelMore;
    for (std::size_t byte = 0; byte < 3 && 3 * index + byte < text.size(); ++byte) {
        word |= std::uint32_t{static_cast<std::uint8_t>(text[3 * index + byte])} << 8 * byte;
    }
    return word;
}

/// `Size` is that of a string literal, with its final zero.
template <std::size_t Size>
struct Label {
    static_assert(Size - 1 <= kLongestLabel);
    std::array<std::uint32_t, label_length(Size - 1)> words{};

    constexpr explicit Label(const char (&text)[Size]) {
        for (std::size_t index = 0; index < words.size(); ++index) {
            words[index] = label_word({text, Size - 1}, index);
        }
    }
};

/// Commands between a label and the empty label that ends it.
template <std::size_t Size, class T>
struct Labeled {
    Label<Size> label;
    T commands;
    std::uint32_t end = kLabelStart;
};

template <std::size_t Size, class T>
constexpr Labeled<Size, T> labeled(const char (&text)[Size], const T& commands) {
    return {Label<Size>(text), commands};
}

}  // namespace psx::gpu::packets
