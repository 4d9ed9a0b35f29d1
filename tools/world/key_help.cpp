#include "tools/world/key_help.hpp"

#include <algorithm>
#include <bit>

#include "platform/files/words.hpp"

namespace psx::cli {
namespace {

struct HelpTopic {
    /// Their names in a key file.
    std::string_view actions;
    std::string_view meaning;
};

constexpr auto kHelpTopics = std::to_array<HelpTopic>({
    {"up left down right", "Walk, steer, dive and climb"},
    {"cross", "Cross: board, step off, answer"},
    {"square triangle", "Square, Triangle: go, reverse"},
    {"l1 r1 r2", "L1, R1, R2: camera"},
    {"select circle", "Select: map. Circle: menu"},
    {"pause step", "Pause, next frame"},
    {"rewind", "Rewind"},
    {"view", "Debug views"},
    {"inspector teleport", "Inspector, teleport on the map"},
    {"screenshot save", "Screenshot, write a save"},
    {"help quit", "This help, quit"},
});

}  // namespace

KeyHelp::KeyHelp(const display::KeyBindings& bindings, const display::Display& display) {
    const auto key_of = [&](std::string_view action) {
        const auto binding = std::ranges::find(bindings, action, &display::Binding::action);
        return binding->keys.empty() ? "no key" : display.label_of(binding->keys[0]);
    };
    for (const HelpTopic& topic : kHelpTopics) {
        std::string keys;
        for (const std::string_view action : files::split_words(topic.actions)) {
            keys += (keys.empty() ? "" : ", ") + key_of(action);
        }
        lines.push_back({keys == "Up, Left, Down, Right" ? "Arrows" : keys, topic.meaning});
    }
    for (const display::Binding& binding : bindings) {
        if (binding.button != 0 && !binding.keys.empty()) {
            button_keys[std::countr_zero(binding.button)] = key_of(binding.action);
        }
    }
    next_page_key = key_of("next-page");
    teleport_key = key_of("teleport");
    select_key = key_of("select");
}

}  // namespace psx::cli
