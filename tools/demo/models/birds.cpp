// The strider, which is ridden, and its chick.
#include "tools/demo/models/models.hpp"
#include "tools/demo/models/rig.hpp"

namespace psx::demo {
namespace {

/// A limb's name stands for the left limb's joint. The right limb's joint is the next number.
enum BirdJoint : std::uint8_t { kBody, kNeck, kWing, kLeg = kWing + 2, kShank = kLeg + 2 };

struct Build {
    int plumage;
    int hip, girth, length;
    /// The head's height above the hip, and its half-width.
    int neck, head;
};

Model bird_model(const Build& bird) {
    Model model = {ModelTexture(bird.plumage), {}};
    auto& [texture, shape] = model;
    const Patch feathers = texture.draw({"PPPP", "PQPP", "PPPQ"});
    const Patch breast = texture.plain('m');
    const Patch plume = texture.draw({"w w w", "wawaw", "aaaaa", "QaQaQ", "QQQQQ"});
    const Patch wing = texture.draw({"PPPPPP", "QQQaaw", " QQaw "});
    const Patch horn = texture.plain('o');
    const Patch cheek = texture.draw({"PPP", "PkP", "mmm"});
    const int g = bird.girth;
    const int middle = bird.hip + g / 2;

    shape.tube({ring_across_z(5, {0, middle + g / 3, -bird.length}, g / 3, g / 3),
                ring_across_z(5, {0, middle, -bird.length / 3}, g, g),
                ring_across_z(5, {0, middle + g / 2, bird.length}, g / 3, g / 4)},
               {breast, feathers, feathers, feathers, feathers}, breast);
    shape.sheet({{-g, middle + 3 * g / 2, bird.length + g},
                 {g, middle + 3 * g / 2, bird.length + g},
                 {g / 3, middle + g / 2, bird.length - 4},
                 {-g / 3, middle + g / 2, bird.length - 4}},
                plume);

    const int h = bird.head;
    const Point3 head = {0, bird.hip + bird.neck, -bird.length - h / 2};
    shape.attach_to(kNeck);
    shape.tube(
        {level_ring(3, head, h * 2 / 3, h * 2 / 3), level_ring(3, {0, middle, -bird.length * 2 / 3}, g / 2, g / 2)},
        {breast, feathers, feathers});
    shape.tube({level_box(head + Point3{0, h, 0}, h * 3 / 4, h), level_box(head - Point3{0, h, 0}, h, h)},
               {feathers, cheek}, feathers);
    shape.tube(
        {ring_across_z(3, head - Point3{0, h / 2, 3 * h}, 0, 0), ring_across_z(3, head - Point3{0, h / 4, h}, h, h)},
        {horn});
    shape.sheet({head + Point3{0, 5 * h / 2, 2 * h}, head + Point3{0, h, h}, head + Point3{0, h, -h}},
                texture.plain('r'));

    for (const int side : {0, 1}) {
        const int x = side == 0 ? g : -g;
        shape.attach_to(kWing + side);
        shape.sheet({{x, middle + g / 2, -bird.length / 2},
                     {x * 5 / 4, middle + g / 2, bird.length},
                     {x * 5 / 4, middle - g / 3, bird.length * 2 / 3},
                     {x * 9 / 8, middle - g / 2, -bird.length / 2}},
                    wing);
        shape.attach_to(kLeg + side);
        shape.tube(
            {level_ring(3, {x / 2, bird.hip + 6, 0}, g / 2, g / 2), level_ring(3, {x / 2, bird.hip / 2, g / 3}, 9, 9)},
            {feathers});
        shape.attach_to(kShank + side);
        shape.tube({level_ring(3, {x / 2, bird.hip / 2, g / 3}, 9, 9), level_ring(3, {x / 2, 0, 0}, 8, 8)}, {horn});
        shape.sheet({{x / 2, 6, 8}, {x / 2 - g / 3, 0, -g * 2 / 3}, {x / 2 + g / 3, 0, -g * 2 / 3}}, horn);
    }
    return model;
}

Pose perching(Real part) {
    Pose pose;
    pose.angles[kNeck].x = swing(40, part);
    return pose;
}

Pose striding(Real part) {
    Pose pose = {{0, 4 + swing(8, part + part, -1024), 0}};
    pose.angles[kNeck].x = 300 + swing(110, part + part);
    for (const int side : {0, 1}) {
        pose.angles[kLeg + side].x = swing(620, part, kHalfTurn * side);
        pose.angles[kShank + side].x = -380 + swing(380, part, kHalfTurn * side + 1100);
        pose.angles[kWing + side].y = (side == 0 ? 1 : -1) * (230 + swing(120, part + part));
    }
    return pose;
}

Pose pecking(Real part) {
    Pose pose;
    pose.angles[kNeck].x = swing(950, part * 0.5_r) + swing(70, part * 4_r);
    return pose;
}

Pose crouching(Real part) {
    const int bend = swing(520, saturate(part + part) * 0.5_r);
    Pose pose = {{0, -bend / 16, 0}};
    for (const int side : {0, 1}) {
        pose.angles[kLeg + side].x = bend;
        pose.angles[kShank + side].x = -2 * bend;
    }
    return pose;
}

writers::CharacterModel bird(const Build& build) {
    const Joint hip = {kBody, build.hip};
    const Joint shoulder = {kBody, build.hip + build.girth / 2, -build.length / 2};
    const int knee = build.hip / 2;
    return rig(
        bird_model(build),
        {hip, shoulder, shoulder, shoulder, hip, hip, {kLeg, knee, build.girth / 3}, {kLeg + 1, knee, build.girth / 3}},
        {{1, perching}, {16, striding}, {24, pecking}, {50, crouching}});
}

}  // namespace

writers::CharacterModel riding_bird() { return bird({0x4C88E0, 132, 56, 100, 205, 22}); }

writers::CharacterModel chick() { return bird({0xA8D4F8, 40, 34, 38, 72, 18}); }

}  // namespace psx::demo
