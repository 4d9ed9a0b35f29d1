#include "tests/world/script/script_fixture.hpp"

#include <sstream>

namespace psx::world {

Code code_of(const std::string& words) {
    std::vector<std::uint32_t> starts = {0};
    std::vector<std::uint32_t> stream;
    std::istringstream in(words);
    for (std::string word; in >> word;) {
        if (word == "/") {
            starts.push_back(static_cast<std::uint32_t>(stream.size()));
            continue;
        }
        const std::size_t colon = word.find(':');
        const std::size_t comma = word.find(',');
        const std::string op = word.substr(0, colon);
        const int low = colon != std::string::npos ? std::stoi(word.substr(colon + 1)) : 0;
        const int high = comma != std::string::npos ? std::stoi(word.substr(comma + 1)) : 0;
        stream.push_back((op.size() == 2 ? 0xFF00U : 0U) | std::stoi(op, nullptr, 16) | (low + 256U * high) << 16);
    }
    for (std::uint32_t& start : starts) {
        start = static_cast<std::uint32_t>(4 * (starts.size() + 1 + start));
    }
    starts.push_back(0);
    stream.insert(stream.begin(), starts.begin(), starts.end());
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(stream.data());
    return {bytes, bytes + 4 * stream.size()};
}

ScriptFixture::ScriptFixture(RuleSet rules) {
    state.director.rules = rules;
    state.player.ground.flags = 0x08;
}

void ScriptFixture::load(Section section, Code code) {
    const auto index = static_cast<std::size_t>(section);
    sections_[index] = std::move(code);
    data.sections[index] = sections_[index];
}

std::string ScriptFixture::events() {
    const std::optional<Event> exit = run_events(context());
    return !exit ? "none" : (exit->kind == EventKind::kField ? "field " : "battle ") + std::to_string(exit->value);
}

std::string ScriptFixture::events(const std::string& words) {
    load(Section::kEventScripts, code_of(words));
    return events();
}

std::string ScriptFixture::entrance(const std::string& words) {
    load(Section::kEntranceScripts, code_of(words));
    const std::optional<std::uint8_t> found = find_entrance(context());
    return found ? "field " + std::to_string(*found) : "none";
}

std::string ScriptFixture::located(const std::string& result) const { return result + " @" + std::to_string(list_); }

bool ScriptFixture::test(const std::string& condition) {
    const std::string result = events("01 04 0A " + condition + " 0B 08:1 05 0D 08:2 05 16");
    REQUIRE(result != "none");
    return result == "field 1";
}

std::string ScriptFixture::frame(std::uint16_t buttons) {
    state.input.sample({buttons});
    std::string result = events();
    tick_windows(state.windows, data, state.save.text, state.input, 2);
    return result;
}

std::int8_t ScriptFixture::put(std::uint8_t model, int east, int south) {
    const Position& at = state.player.position;
    state.objects.table[state.objects.count] = {
        .x = at.x + east, .z = -(at.y + south), .model = model, .in_range = true, .visible = true};
    return static_cast<std::int8_t>(state.objects.count++);
}

void ScriptFixture::scanned(std::uint32_t offset, Instruction /*instruction*/, ScanMode /*from*/, Transition to,
                            ConditionResult /*result*/) {
    ++steps;
    evaluations += to.kind == Transition::Kind::kEvaluate ? 1 : 0;
    list_ = to.kind == Transition::Kind::kFoundList ? offset : list_;
}

}  // namespace psx::world
