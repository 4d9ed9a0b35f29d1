#pragma once

#include <array>
#include <cstdint>

#include "world/data/window_layout.hpp"

namespace psx::world {

/// What the engine uses each window for. [klavierworks]
namespace window {
inline constexpr int kTrainQuestion = 0, kFuel = 1, kStationName = 2, kNotice = 3, kDrawQuestion = 4, kPlaceLabel = 8,
                     kFirstForScripts = 9;
}

/// How to make a window's words from the game's files.
struct Message {
    enum class Kind : std::uint8_t { kText, kPlaceName, kFlyTo, kFuel, kDrawOffer, kDrawn };

    Kind kind = Kind::kText;
    /// The string of section 13, the place, or the spell.
    std::uint8_t id = 0;
    std::uint8_t number = 0;

    static constexpr Message text(std::uint8_t id) { return {Kind::kText, id}; }
    static constexpr Message place_name(std::uint8_t entrance) { return {Kind::kPlaceName, entrance}; }
    /// The autopilot's question.
    static constexpr Message fly_to(std::uint8_t entrance) { return {Kind::kFlyTo, entrance}; }

    constexpr bool operator==(const Message&) const = default;
    static constexpr void visit(auto& self, auto&& field) {
        field("kind", self.kind);
        field("id", self.id);
        field("number", self.number);
    }
};

struct Window {
    /// The ticks that a box takes to grow, and to shrink. A tick is a vertical blank. [decomp: btl_sfx.c]
    static constexpr std::uint8_t kFullSize = 8;
    /// The `duration` of a page that no tick has seen yet.
    static constexpr std::uint16_t kUnmeasured = UINT16_MAX;

    bool open = false;
    /// From 0 to kFullSize. A window that has been closed stays on the screen until it has shrunk to 0.
    std::uint8_t size = 0;
    Message message;
    bool question = false;
    std::uint8_t page = 0, last_page = 0;
    /// The ticks spent on typing this page, and the ticks that the whole page takes.
    std::uint16_t progress = 0, duration = 0;
    /// 0 or 1, for the page's second or third line. The answer is -1 until it is confirmed.
    std::int8_t cursor = 0, answer = -1;

    constexpr bool page_printed() const { return open && size == kFullSize && progress >= duration; }

    static constexpr void visit(auto& self, auto&& field) {
        field("open", self.open);
        field("size", self.size);
        field("message", self.message);
        field("question", self.question);
        field("page", self.page);
        field("last_page", self.last_page);
        field("progress", self.progress);
        field("duration", self.duration);
        field("cursor", self.cursor);
        field("answer", self.answer);
    }
};

struct WindowsState {
    std::array<Window, kWindowSlots> slots{};

    static constexpr void visit(auto& self, auto&& field) { field("slots", self.slots); }
};

}  // namespace psx::world
