// A MotionFixture with scripts, entered through the director.
#pragma once

#include "tools/script/assemble.hpp"
#include "tools/script/text_codec.hpp"
#include "tools/writers/wmset.hpp"
#include "world/sim/director/serialize.hpp"
#include "world/sim/windows/wording.hpp"

#include "tests/world/motion/motion_fixture.hpp"
#include "tests/world/script/script_fixture.hpp"

namespace psx::world {

inline constexpr Floor kTrigger = {ground::kGrass, surface::kTrigger};

inline std::string words_of(const Wording& wording) {
    Code bytes;
    for (const Symbol symbol : wording.symbols()) {
        bytes.push_back(symbol.code);
        if (text::takes_argument(symbol.code)) {
            bytes.push_back(static_cast<std::uint8_t>(text::kArgumentBase + symbol.argument));
        }
    }
    return script::decode_text(bytes);
}

inline Code bytes_of(const State& state) {
    std::array<std::uint8_t, kMaxStateBytes> room{};
    const std::span<std::uint8_t> bytes = serialize(state, room);
    return {bytes.begin(), bytes.end()};
}

class DirectorFixture {
public:
    explicit DirectorFixture(const std::string& source = "") {
        const script::Assembly assembly = script::assemble(source, "plot.wms");
        for (const auto& [section, code] : assembly.sections) {
            load(section, code);
        }
        load(Section::kTexts, script::text_section(assembly.texts));
        world.data.texts = OffsetList(world.data.section(Section::kTexts));
        start.save.train_flags = kNoTrains;
        start.save.owns_cactuar = true;
    }

    void load(Section section, Code code) {
        world.data.sections[static_cast<std::size_t>(section)] = sections_[section] = std::move(code);
    }

    void begin() { psx::world::begin(state, world.runtime(), start); }
    /// To the end of the frame before the first live one.
    void enter() {
        begin();
        world.run(23);
    }
    /// Takes that line of a placeholder screen, or of a question once it has printed.
    void choose(int line) {
        world.run_until([&] {
            return std::ranges::all_of(state.windows.slots,
                                       [](const Window& w) { return !w.open || w.page_printed(); });
        });
        for (int i = 0; i < line; ++i) {
            world.tap(button::kDown);
        }
        world.tap(button::kCross);
    }
    /// Empty for a closed slot.
    std::string shown(int slot) const {
        const Window& window = state.windows.slots[slot];
        return window.open ? words_of({world.data, window.message, window.question}) : "";
    }

    MotionFixture world;
    State& state = world.state;
    DirectorState& director = state.director;
    Start start = {.placed = true, .position = kMiddle, .heading = Angle(1024)};

private:
    std::map<Section, Code> sections_;
};

}  // namespace psx::world
