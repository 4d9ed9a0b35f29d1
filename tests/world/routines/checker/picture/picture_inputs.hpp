// What the picture's adapters share: reading the GTE's types from a case, and reading packets back out of a scene.
#pragma once

#include <memory>

#include "tests/world/routines/checker/logic/case_world.hpp"
#include "tests/world/routines/checker/routine.hpp"
#include "world/data/wmset.hpp"
#include "world/draw/scene.hpp"
#include "world/sim/camera/camera_state.hpp"

namespace psx::routines {

gte::ShortVector next_short_vector(Inputs& in);
gte::Angles next_angles(Inputs& in);
gte::Matrix next_matrix(Inputs& in);
world::PaddedColor next_color(Inputs& in);
/// Takes the view's rotation, its translation and H.
world::Camera next_camera(Inputs& in);

void append(Numbers& to, const Numbers& more);
Numbers numbers_of(const gte::Vector& vector);
Numbers numbers_of(const gte::Matrix& matrix);

/// An empty scene for one case to draw on.
class SceneUnderTest {
public:
    SceneUnderTest();

    world::SceneBuilder& builder() { return *builder_; }
    world::Layer layer(std::int32_t otz) { return {*builder_, scene_->interface, otz}; }

    /// The words of each packet in one slot, in the order of drawing.
    std::vector<Numbers> packets_in(std::int32_t otz) const;
    /// The number of packets, and then all their words.
    static Numbers counted(const std::vector<Numbers>& packets);

private:
    std::unique_ptr<world::Scene> scene_ = std::make_unique<world::Scene>();
    std::unique_ptr<world::SceneBuilder> builder_ = std::make_unique<world::SceneBuilder>();
};

}  // namespace psx::routines
