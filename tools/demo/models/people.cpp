// The traveler, and the people who stand about.
#include "tools/demo/models/models.hpp"
#include "tools/demo/models/rig.hpp"

namespace psx::demo {
namespace {

/// A limb's name stands for the left limb's joint. The right limb's joint is the next number.
enum PersonJoint : std::uint8_t { kHips, kChest, kHead, kScarf, kArm, kThigh = kArm + 2, kShin = kThigh + 2 };

constexpr int kHipHeight = 108, kKneeHeight = 58, kNeckHeight = 176;

void add_head(Model& model, const Outfit& outfit) {
    const std::string fringe(6, outfit.hair);
    const std::string cheek = {outfit.hair, outfit.hair, outfit.hair};
    const Patch hair = model.texture.plain(outfit.hair);
    const Patch face = model.texture.draw({fringe, "ssssss", "skssks", "ssssss"});
    const Patch side = model.texture.draw({cheek, cheek, "sss"});
    model.shape.attach_to(kHead);
    model.shape.tube({level_box({0, 222, 0}, 23, 23), level_box({0, 180, -2}, 16, 16)}, {face, side, hair, side});
    if (outfit.hat == ' ') {
        model.shape.tube({level_box({0, 238, 3}, 12, 14), level_box({0, 220, 0}, 26, 26)}, {hair}, hair);
    } else {
        model.shape.tube({level_ring(6, {0, 262, 0}, 0, 0), level_ring(6, {0, 218, 0}, 46, 46)},
                         {model.texture.plain(outfit.hat)});
    }
}

Model person_model(const Outfit& outfit) {
    Model model = {ModelTexture(outfit.coat), {}};
    auto& [texture, shape] = model;
    const Patch coat = texture.draw({"P", "P", "P", "P", "N", "Q"});
    const Patch front = texture.draw({"PPQPP", "PPYPP", "PPQPP", "PPYPP", "NNYNN", "QQ QQ"});
    const Patch scarf = texture.plain(outfit.scarf);
    const Patch sleeve = texture.plain('P');
    const Patch trousers = texture.plain(outfit.trousers);
    const Patch boot = texture.plain('N');
    const Patch forearm = texture.draw({"Q", "s"});

    shape.attach_to(kChest);
    shape.tube({level_box({0, kNeckHeight, 0}, 28, 16), level_box({0, 96, 0}, 23, 16)}, {front, coat, coat, coat},
               scarf);
    shape.attach_to(kScarf);
    shape.sheet({{-24, 180, 19}, {24, 180, 19}, {30, 118, 24}, {-14, 126, 24}}, scarf);
    add_head(model, outfit);
    for (const int side : {0, 1}) {
        const int out = side == 0 ? 1 : -1;
        shape.attach_to(kArm + side);
        shape.tube({level_ring(3, {out * 36, 178, 0}, 13, 13), level_ring(3, {out * 41, 138, 4}, 11, 11),
                    level_ring(3, {out * 38, 108, -18}, 9, 9)},
                   {sleeve, sleeve, sleeve, forearm, forearm, forearm});
        shape.attach_to(kThigh + side);
        shape.tube({level_box({out * 13, kHipHeight, 0}, 11, 12), level_box({out * 14, kKneeHeight - 4, 0}, 9, 10)},
                   {trousers});
        shape.attach_to(kShin + side);
        shape.tube({level_box({out * 14, kKneeHeight, 0}, 9, 9), level_box({out * 14, 0, -6}, 10, 16)}, {boot}, {},
                   boot);
    }
    return model;
}

Pose standing(Real part) {
    Pose pose;
    pose.angles[kChest].x = swing(14, part);
    pose.angles[kScarf].x = 90 + swing(70, part, 700);
    return pose;
}

Pose running(Real part) {
    Pose pose = {{0, swing(6, part + part, -1024) + 1, 0}};
    pose.angles[kChest] = {170, swing(110, part), 0};
    pose.angles[kHead] = {-120, -swing(90, part), 0};
    pose.angles[kScarf].x = 560 + swing(170, part + part);
    for (const int side : {0, 1}) {
        pose.angles[kThigh + side].x = swing(540, part, kHalfTurn * side) - 110;
        pose.angles[kShin + side].x = 520 + swing(460, part, kHalfTurn * side - 900);
        pose.angles[kArm + side].x = -swing(620, part, kHalfTurn * side);
    }
    return pose;
}

/// A hand shades the eyes.
Pose gazing() {
    Pose pose = standing(0_r);
    pose.angles[kArm].x = -1350;
    pose.angles[kHead] = {-90, 350, 0};
    return pose;
}

Pose seated(Real /*part*/) {
    Pose pose = {{0, 112, 14}};
    pose.angles[kScarf].x = 120;
    for (const int side : {0, 1}) {
        pose.angles[kThigh + side] = {-620, 0, side == 0 ? -480 : 480};
        pose.angles[kShin + side].x = 700;
        pose.angles[kArm + side].x = -520;
    }
    return pose;
}

Pose riding(Real part) {
    Pose pose = seated(part);
    pose.shift.y += 8 + swing(12, part + part, -1400);
    pose.angles[kChest].x = 240 + swing(50, part + part);
    pose.angles[kHead].x = -200;
    pose.angles[kScarf].x = 680 + swing(170, part + part);
    return pose;
}

/// The rider is on the ground half way through the clip, which is when the bird leaves.
Pose dismounting(Real part) {
    const Real leap = saturate(part + part);
    Pose pose = blend(seated(part), standing(part), smooth(leap));
    pose.shift = pose.shift + Point3{0, swing(90, leap * 0.5_r), 0};
    pose.shift.x = scaled(110, part < 0.5_r ? leap : 2_r - part - part);
    return pose;
}

Pose patting(Real part) {
    Pose pose = seated(part);
    pose.angles[kChest].x = swing(260, part * 0.5_r);
    pose.angles[kArm].x -= swing(420, part * 0.5_r) + swing(90, part * 3_r);
    return pose;
}

}  // namespace

writers::CharacterModel person(const Outfit& outfit) {
    const Joint neck = {kChest, kNeckHeight};
    const Joint hip = {kHips, kHipHeight};
    return rig(person_model(outfit),
               {hip, hip, neck, neck, neck, neck, hip, hip, {kThigh, kKneeHeight}, {kThigh + 1, kKneeHeight}},
               {{24, standing},
                {20, running},
                {12, [](Real part) { return blend(standing(0_r), gazing(), smooth(part)); }},
                {12, [](Real part) { return blend(gazing(), standing(0_r), smooth(part)); }},
                {50, dismounting},
                {1, seated},
                {16, riding},
                {24, patting}});
}

}  // namespace psx::demo
