#include "tools/checks/text_rules.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "tools/script/text_codec.hpp"
#include "world/data/script_instruction.hpp"
#include "world/draw/text_drawing.hpp"
#include "world/draw/window_drawing.hpp"
#include "world/sim/camera/camera_state.hpp"

namespace psx::checks {
namespace {

using world::Section;

/// A script names a string with one byte.
constexpr std::size_t kNameableStrings = 256;

/// deling takes the number of strings from the first offset, and their lengths from the differences of the offsets.
void check_string_order(const world::GameData& data, Issues& issues) {
    // The game's program shows these by their numbers.
    constexpr std::size_t kProgramStrings = 49;
    const world::OffsetList& strings = data.texts;
    if (strings.size() < kProgramStrings) {
        issues.push_back({Level::kFault, Subject::section(Section::kTexts),
                          fmt::format("there are {} strings, and the game's program needs strings 0 to {}",
                                      strings.size(), kProgramStrings - 1)});
    }
    if (!strings.empty() && strings.offset(0) != 4 * (strings.size() + 1)) {
        issues.push_back({Level::kFault, Subject::section(Section::kTexts, 0),
                          "the first string must directly follow the list of offsets"});
    }
    for (std::size_t i = 1; i < strings.size(); ++i) {
        const std::uint32_t start = strings.offset(i - 1);
        const std::size_t room = strings.offset(i) - start;
        if (strings.offset(i) <= start || script::text_bytes(strings[i - 1].first(room)).size() >= room) {
            issues.push_back({Level::kFault, Subject::section(Section::kTexts, static_cast<int>(i)),
                              "the string must start after the end of the string listed before it"});
        }
    }
}

/// Empty if the window stays on the screen. The default layout, in the screen's corner, leaves the most room.
std::string misfit_of(const world::Wording& wording, bool question, const world::WindowLayout& layout) {
    const auto text = world::measure(wording.symbols());
    const auto box = world::box_size(wording, question);
    // How much of the box lies left of its anchor, and how much above.
    const int left = layout.alignment == world::Alignment::kTopLeft     ? 0
                     : layout.alignment == world::Alignment::kTopCenter ? box.width / 2
                                                                        : box.width;
    const int above = layout.alignment == world::Alignment::kBottomRight ? box.height : 0;
    const auto excess = [](int start, int length, int screen) {
        return std::max({-start, start + length - screen, 0});
    };
    const int across = excess(layout.anchor.x - left + world::kBoxMargin, text.width, world::kScreenWidth);
    const int down = excess(layout.anchor.y - above + world::kBoxMargin, text.height, world::kScreenHeight);
    if (across > 0) {
        return fmt::format(
            "the text is too wide for its window: its longest line has {} pixels, and {} are cut off; "
            "break the line with \\n",
            text.width, across);
    }
    if (down > 0) {
        return fmt::format("the text is too tall for its window: {} pixels are cut off; start a new page with {{page}}",
                           down);
    }
    return "";
}

}  // namespace

void check_text_sizes(const world::GameData& data, Issues& issues) {
    // The window that shows each string, and whether the string is a question there.
    std::array<std::set<std::pair<int, bool>>, kNameableStrings> uses;
    const world::Bytes events = data.section(Section::kEventScripts);
    for (std::uint32_t offset = 0; offset < events.size(); offset += world::kInstructionBytes) {
        const world::Instruction action = world::Instruction::at(events, offset);
        if ((action.op == world::Op::kShow || action.op == world::Op::kAsk) && action.slot() < world::kWindowSlots) {
            uses[action.high()].emplace(action.slot(), action.op == world::Op::kAsk);
        }
    }
    for (std::size_t i = 0; i < std::min(data.texts.size(), kNameableStrings); ++i) {
        const world::Message message = world::Message::text(static_cast<std::uint8_t>(i));
        std::string misfit = uses[i].empty() ? misfit_of({data, message}, false, {}) : "";
        for (const auto& [window, question] : uses[i]) {
            if (misfit.empty()) {
                misfit = misfit_of({data, message, question}, question, data.tuning.windows.layouts[window]);
            }
        }
        if (!misfit.empty()) {
            issues.push_back({Level::kWarning, Subject::section(Section::kTexts, static_cast<int>(i)), misfit});
        }
    }
    for (std::size_t i = 0; i < std::min(data.place_names.size(), kNameableStrings); ++i) {
        const world::Message message = world::Message::place_name(static_cast<std::uint8_t>(i));
        if (const std::string misfit = misfit_of({data, message}, false, {}); !misfit.empty()) {
            issues.push_back({Level::kWarning, Subject::section(Section::kPlaceNames, static_cast<int>(i)), misfit});
        }
    }
}

void check_texts(const world::GameData& data, Issues& issues) {
    check_string_order(data, issues);
    check_text_sizes(data, issues);
}

}  // namespace psx::checks
