// The little world that the logic cases are set in.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "tests/world/routines/checker/routine.hpp"
#include "world/sim/director/parts.hpp"

namespace psx::routines {

/// A level triangle's altitude, and the bytes of it that the logic reads.
struct Floor {
    std::int16_t altitude = 0;
    std::uint8_t type = world::ground::kGrass, flags = 0xF7, walk_mask = 0xFF;
};

/// Every square of the map has the same triangles. At first those are two of open grass, at sea level.
class CaseWorld final : world::Storage, world::Reporter {
public:
    CaseWorld();

    /// Two triangles, cut from the square's north-west corner to its south-east one: first the north-east half.
    void lay_halves(Floor north_east, Floor south_west);
    /// Takes the eight inputs that describe the two halves.
    void lay_halves(Inputs& in);
    /// One triangle for each floor, over the square's north-east half.
    void lay_stack(const std::vector<Floor>& floors);

    /// Puts the player there, on the first triangle at that place.
    void stand_at(const world::Position& position);
    /// Adds an object as the spawn script does, and moves it.
    world::Instance& put(std::uint8_t model, const world::Position& position, world::Angle heading = {});

    void load(world::Section section, const std::vector<std::uint32_t>& words);
    /// Loads a section that has one script, with no guard, whose list is these instructions.
    void load_list(world::Section section, const std::vector<world::Instruction>& list);

    world::Runtime& runtime() { return *runtime_; }
    world::Terrain terrain() { return runtime_->terrain(state); }

    world::GameData data;
    world::State state;

private:
    struct Face {
        Floor floor;
        bool north_east = true;
    };

    std::uint32_t size(world::GameFile /*file*/) const override { return 0; }
    void request(world::GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) override;
    void wait(const std::uint8_t* /*into*/) override {}
    /// The cases' worlds lack models and texts, and warnings about those say nothing of the routines.
    void report(const world::Diagnostic& /*diagnostic*/) override {}

    std::vector<Face> faces_;
    std::map<world::Section, std::vector<std::uint32_t>> sections_;
    std::unique_ptr<world::Runtime> runtime_;
};

/// The inputs x, y and altitude; or x and y alone.
world::Position next_position(Inputs& in);
world::Position next_map_point(Inputs& in);
gte::Vector next_vector(Inputs& in);
world::Square next_square(Inputs& in);
inline world::Angle next_angle(Inputs& in) { return world::Angle(in.next()); }

/// The files write -1 for a result that is absent.
template <class Number>
std::int64_t or_none(const std::optional<Number>& number) {
    return number ? static_cast<std::int64_t>(*number) : -1;
}

/// The number of the text that a window shows, or -1 if the window is closed.
std::int64_t text_in(const world::WindowsState& windows, int window);

}  // namespace psx::routines
