#include "world/sim/script/conditions.hpp"

#include "world/sim/windows/windows.hpp"

namespace psx::world {
namespace {

constexpr ConditionResult is_equal(std::int32_t seen, std::int32_t wanted) { return {seen == wanted, seen}; }
constexpr ConditionResult is_below(std::int32_t seen, std::int32_t limit) { return {seen < limit, seen}; }
constexpr ConditionResult is_above(std::int32_t seen, std::int32_t limit) { return {seen > limit, seen}; }
constexpr ConditionResult is_flag(bool seen, std::int32_t wanted) { return is_equal(seen ? 1 : 0, wanted); }

ConditionResult test_position(const Position& player, const Rules& rules, Instruction test,
                              std::optional<Square> wildcard) {
    constexpr std::int32_t kInSegment = 4 * kSquareSize - 1;
    if (wildcard && rules.wildcard_passes_position) {
        return {true, test.arg};
    }
    const Position at = wildcard ? wildcard->corner() : player;
    switch (test.op) {
        case Op::kSegment:
            return is_equal(at.square().segment(), test.arg);
        case Op::kSquare:
            // Even a wildcard query tests the player's own square here. The sources disagree on that. [inferred]
            return is_equal(player.square().id(), test.arg);
        case Op::kXBelow:
            return is_below(at.x & kInSegment, test.arg);
        case Op::kYBelow:
            return is_below(at.y & kInSegment, test.arg);
        case Op::kXAbove:
            return is_above(at.x & kInSegment, test.arg);
        default:
            return is_above(at.y & kInSegment, test.arg);
    }
}

/// FF17. `seen` is the squared distance of the nearest object of that model, or -1 if none is visible.
ConditionResult test_sight(const Objects& objects, const Position& from, const Rules& rules, std::uint16_t model) {
    constexpr std::uint32_t kReach = 3000, kFar = INT16_MAX;
    std::uint32_t nearest = UINT32_MAX;
    for (std::size_t i = rules.sees_from_camera ? 0 : 1; i < objects.count; ++i) {
        const Instance& object = objects.table[i];
        if (object.model != model || !object.in_range || !object.visible) {
            continue;
        }
        const gte::Vector d = object.position() - from;
        const auto square = [&](std::int32_t length) {
            // The game keeps only 16 bits of each difference.
            const std::uint32_t side = magnitude(rules.sees_from_camera ? length : static_cast<std::int16_t>(length));
            return std::min(side, kFar) * std::min(side, kFar);
        };
        nearest = std::min(nearest, square(d.x) + square(d.z));
    }
    return {nearest <= kReach * kReach, static_cast<std::int32_t>(nearest)};
}

/// FF1A to FF1D. `seen` is the object's model, or -1. `detail` is the angle between the heading and the object.
ConditionResult test_contact(const Objects& objects, const Player& player, const Rules& rules, Instruction test) {
    constexpr std::int32_t kWidest = 512;
    const bool facing = test.op == Op::kFaces || test.op == Op::kFacesProp;
    const bool props_only = test.op == Op::kTouchesProp || test.op == Op::kFacesProp;
    const std::int8_t index = facing ? objects.nearby : objects.touched;
    const Instance* object = objects.at(index);
    if (object == nullptr || (props_only && objects.has_role(index))) {
        return {false, -1};
    }
    const ConditionResult found = is_equal(static_cast<std::int8_t>(object->model), test.arg);
    if (!facing || !found.holds) {
        return found;
    }
    // The game's own bearing counts from the east, though headings count from the north.
    const gte::Vector to = object->position() - player.position;
    const std::int32_t off = gte::turn(rules.facing_is_a_cone ? bearing(to) : gte::ratan2(-to.z, to.x), player.heading);
    return {(rules.facing_is_a_cone ? magnitude(off) : off) <= kWidest, found.seen, off};
}

ConditionResult test_docking(TravelState context, std::uint16_t vehicle, TravelState of_ragnarok,
                             TravelState of_garden) {
    return {(vehicle == vehicle::kRagnarok && context == of_ragnarok) ||
                (vehicle == vehicle::kGarden && context == of_garden),
            static_cast<std::int32_t>(context)};
}

/// FF20. `seen` is the buttons that went down in this frame. `detail` is whether the press has been consumed.
ConditionResult test_buttons(const Input& input, std::uint16_t mask) {
    const Pad& pad = input.pad;
    const bool stick =
        mask == kAnyButton && std::max({magnitude(pad.left_x), magnitude(pad.left_y), magnitude(pad.right_x),
                                        magnitude(pad.right_y)}) > kStickDeadZone;
    return {!input.consumed && (stick || input.pressed(mask)), pad.buttons & ~input.previous, input.consumed ? 1 : 0};
}

/// FF2D, FF30 and FF31. `seen` is -1 for a variable that does not exist.
ConditionResult test_variable(const WorldBlock& block, const Rules& rules, Instruction test) {
    if (test.low() >= block.vars.size()) {
        return {false, -1};
    }
    const std::uint8_t value = block.vars[test.low()];
    if (test.op == Op::kVarEquals) {
        return is_equal(value, test.high());
    }
    return (test.op == Op::kVarBelow) != rules.var_tests_swapped ? is_below(value, test.high())
                                                                 : is_above(value, test.high());
}

ConditionResult test_trigger(bool on_trigger, const Rules& rules, std::uint16_t wanted) {
    return rules.trigger_test_inverted ? is_flag(!on_trigger, wanted)
                                       : ConditionResult{wanted != (on_trigger ? 0 : 1), on_trigger ? 1 : 0};
}

/// FF2F. The first draw is the high byte.
ConditionResult roll(Generator generator_a, std::uint16_t limit) {
    const std::int32_t high = generator_a.next();
    return is_below(high << 8 | generator_a.next(), limit);
}

}  // namespace

ConditionResult evaluate(const ScriptContext& world, Instruction condition, std::optional<Square> wildcard) {
    const std::uint16_t arg = condition.arg;
    const Rules& rules = world.rules;
    const Player& player = world.player;
    switch (condition.op) {
        case Op::kStoryFrom:
            return {world.save.story >= arg, world.save.story};
        case Op::kStoryBelow:
            return is_below(world.save.story, arg);
        case Op::kSegment:
        case Op::kSquare:
        case Op::kXBelow:
        case Op::kYBelow:
        case Op::kXAbove:
        case Op::kYAbove:
            return test_position(player.position, rules, condition, wildcard);
        case Op::kVehicle:
            return {wildcard || is_in_class(player.vehicle, arg), player.vehicle};
        case Op::kSees:
            return test_sight(world.objects, rules.sees_from_camera ? world.camera_focus : player.position, rules, arg);
        case Op::kTakingOff:
            return test_docking(world.context, arg, TravelState::kRagnarokTakesOff, TravelState::kGardenTakesOff);
        case Op::kLanding:
            return test_docking(world.context, arg, TravelState::kRagnarokLands, TravelState::kGardenLands);
        case Op::kTouches:
        case Op::kTouchesProp:
        case Op::kFaces:
        case Op::kFacesProp:
            return test_contact(world.objects, player, rules, condition);
        case Op::kPressed:
            return wildcard ? ConditionResult{true, arg} : test_buttons(world.input, arg);
        case Op::kStoodOnTrigger:
            return is_equal(wildcard ? arg : world.save.world.flags & kCameFromTrigger, arg);
        case Op::kTriangle:
            return is_equal(player.ground.triangle.index, arg);
        case Op::kContext:
            return is_equal(static_cast<std::int32_t>(world.context), arg);
        case Op::kBit:
            return is_flag(saved_bit(world.save.world, condition.low()), condition.high());
        case Op::kAnswered:
            world.last_answer = answer_of(world.windows, arg);
            return {world.last_answer >= 0, world.last_answer};
        case Op::kAnswer:
            return is_equal(world.last_answer, arg);
        case Op::kWindow:
            return is_flag((rules.open_window_is_ready ? is_open : is_ready)(world.windows, condition.low()),
                           condition.high());
        case Op::kVarEquals:
        case Op::kVarBelow:
        case Op::kVarAbove:
            return test_variable(world.save.world, rules, condition);
        case Op::kRandom:
            return roll(world.generator_a, arg);
        case Op::kOnTrigger:
            return test_trigger(player.ground.is_trigger(), rules, arg);
        case Op::kGround:
            return is_equal(player.ground.type, condition.low());
        case Op::kLastBattle:
            return is_equal(world.last_scene, arg);
        case Op::kBattleResult:
            return is_flag(world.battle_result == (rules.tests_escape ? BattleResult::kEscaped : BattleResult::kWon),
                           arg);
        case Op::kMoving:
            return is_flag(player.moved != 0, arg);
        case Op::kBattleFlag:
            return is_equal(static_cast<std::int32_t>(world.save.battle_flag), arg);
        default:
            return {};
    }
}

}  // namespace psx::world
