#include "tools/script/settings.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "tools/script/spelling.hpp"
#include "tools/script/vocabulary.hpp"
#include "world/sim/script/saved_bits.hpp"

namespace psx::script {
namespace {

using world::State;

/// `index` is the number after a name such as bit.
struct Given {
    std::int64_t value = 0;
    std::uint8_t index = 0;

    template <class Field>
    void into(Field& field) const {
        field = static_cast<Field>(value);
    }
};

struct Setting {
    std::string_view name;
    std::int64_t most;
    void (*apply)(State& state, Given given);
    /// If not 0, the name is followed by a number below this.
    std::uint8_t count = 0;
    /// Whose names the value may use, as for named_value().
    char operand = 'N';
    std::int64_t least = 0;
};

/// A visible object where the player stands. Index 0 is the player's own.
std::int8_t add_prop(State& state, Given model) {
    world::Objects& objects = state.objects;
    objects.count = static_cast<std::uint8_t>(std::clamp<std::size_t>(objects.count + 1U, 2, objects.table.size()));
    objects.all().back() = {.model = static_cast<std::uint8_t>(model.value), .in_range = true, .visible = true};
    return static_cast<std::int8_t>(objects.count - 1);
}

void open_printed(State& state, Given given) {
    state.windows.slots[given.index] = {.open = given.value != 0, .size = world::Window::kFullSize};
}

constexpr std::array kSettings = std::to_array<Setting>({
    {"story", UINT16_MAX, [](State& s, Given g) { g.into(s.save.story); }},
    {"vehicle", UINT8_MAX, [](State& s, Given g) { g.into(s.player.vehicle); }, 0, 'V'},
    {"x", INT32_MAX, [](State& s, Given g) { g.into(s.player.position.x); }, 0, 'N', INT32_MIN},
    {"y", INT32_MAX, [](State& s, Given g) { g.into(s.player.position.y); }, 0, 'N', INT32_MIN},
    {"var", UINT8_MAX, [](State& s, Given g) { g.into(s.save.world.vars[g.index]); }, 2},
    {"bit", 1, [](State& s, Given g) { set_saved_bit(s.save.world, g.index, g.value != 0); }, 64},
    {"context", UINT8_MAX, [](State& s, Given g) { g.into(s.context); }, 0, 'C'},
    {"pressed", UINT16_MAX, [](State& s, Given g) { g.into(s.input.pad.buttons); }, 0, 'B'},
    {"moving", 1, [](State& s, Given g) { g.into(s.player.moved); }},
    {"ground", UINT8_MAX, [](State& s, Given g) { g.into(s.player.ground.type); }},
    {"triangle", UINT8_MAX, [](State& s, Given g) { g.into(s.player.ground.triangle.index); }},
    {"on_trigger", 1, [](State& s, Given g) { s.player.ground.flags = g.value != 0 ? world::surface::kTrigger : 0; }},
    {"was_on_trigger", 1, [](State& s, Given g) { g.into(s.save.world.flags); }},
    {"sees", INT8_MAX, [](State& s, Given g) { add_prop(s, g); }},
    {"faces", INT8_MAX, [](State& s, Given g) { s.objects.nearby = add_prop(s, g); }},
    {"touches", INT8_MAX, [](State& s, Given g) { s.objects.nearby = s.objects.touched = add_prop(s, g); }},
    {"ready", 1, open_printed, world::kWindowSlots},
    {"answer", 1,
     [](State& s, Given g) {
         open_printed(s, {1, g.index});
         g.into(s.windows.slots[g.index].answer);
     },
     world::kWindowSlots},
    {"last_battle", UINT16_MAX, [](State& s, Given g) { g.into(s.director.last_scene); }},
    {"battle_result", UINT8_MAX, [](State& s, Given g) { g.into(s.director.battle_result); }},
    {"battle_flag", UINT32_MAX, [](State& s, Given g) { g.into(s.save.battle_flag); }},
    {"seed", UINT8_MAX,
     [](State& s, Given g) {
         g.into(s.random_a.index);
         g.into(s.random_a.offset);
     }},
});

std::optional<std::int64_t> setting_value(std::string_view text, char operand) {
    // As a class these two are no vehicle's code.
    if (operand == 'V' && (text == "train" || text == "rental_car")) {
        return text == "train" ? 16 : 34;
    }
    const bool negative = text.starts_with('-');
    std::optional<std::int64_t> sum;
    for (const std::string_view term : files::split_words(text.substr(negative ? 1 : 0), "+")) {
        const std::optional<std::uint16_t> named = named_value(operand, term);
        const std::optional<std::uint32_t> value = named ? *named : parse_number(term);
        if (!value) {
            return std::nullopt;
        }
        sum = sum.value_or(0) + (negative ? -std::int64_t{*value} : *value);
    }
    return sum;
}

}  // namespace

void apply_setting(State& state, std::string_view setting) {
    const auto fail = [&](const std::string& cause) {
        return std::invalid_argument(fmt::format("--set {}: {}", setting, cause));
    };
    const std::string lower = lower_case(setting);
    const std::vector<std::string_view> sides = files::split_words(lower, "= \t");
    if (sides.size() != 2 || std::ranges::count(lower, '=') != 1) {
        throw fail("expected NAME=VALUE");
    }
    const std::string_view name = sides[0].substr(0, sides[0].find_first_of("0123456789"));
    const std::optional<std::uint32_t> index = parse_number(sides[0].substr(name.size()));
    const auto found = std::ranges::find(kSettings, name, &Setting::name);
    if (found == kSettings.end() ||
        (found->count != 0 ? index.value_or(UINT32_MAX) >= found->count : name != sides[0])) {
        throw fail("there is no such name. The names are " + setting_names());
    }
    const std::optional<std::int64_t> value = setting_value(sides[1], found->operand);
    if (!value || *value < found->least || *value > found->most) {
        throw fail(fmt::format("the value must be a number from {} to {}", found->least, found->most));
    }
    found->apply(state, {*value, static_cast<std::uint8_t>(index.value_or(0))});

    world::Position& position = state.player.position;
    position = world::Position::at(position.x, position.y);
    state.camera.focus = position;
    for (world::Instance& object : state.objects.all()) {
        object.move_to(position);
    }
}

std::string setting_names() {
    std::string names;
    for (const Setting& setting : kSettings) {
        names += names.empty() ? "" : ", ";
        names += setting.count == 0 ? std::string(setting.name)
                                    : fmt::format("{0}0..{0}{1}", setting.name, setting.count - 1);
    }
    return names;
}

}  // namespace psx::script
