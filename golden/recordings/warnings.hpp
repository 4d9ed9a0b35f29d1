// Finds what most emulators forgive and a console does not.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "golden/recordings/command_observer.hpp"

namespace psx::golden {

struct Warning {
    enum class Kind : std::uint8_t { kStaleTexels, kStalePalette, kDropped, kDrawsOnScreen, kLongPacket };
    static constexpr std::size_t kKinds = 5;

    Kind kind = Kind::kStaleTexels;
    /// For kLongPacket, the packet's first command.
    SentCommand command;
    std::string detail;
};

struct WarningKindText {
    std::string_view name, advice;
};
WarningKindText text_of(Warning::Kind kind);

/// Runs a fresh source, and reports each kind at most once for a command. A recording's set-up is not looked at.
/// `frame_ended` is as for CommandObserver::watch. Returns the number of the frame that would come next.
std::int64_t find_warnings(FrameSource& source, FrameRange frames, const std::function<void(const Warning&)>& report,
                           const std::function<void(std::int64_t)>& frame_ended = nullptr);

}  // namespace psx::golden
