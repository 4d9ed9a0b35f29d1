#include "world/draw/pose.hpp"

#include <psxworld/gte/matrix.hpp>
#include "world/data/footprint.hpp"

namespace psx::world {
namespace {

/// Two key frames of a clip, and how far the pose is from the first to the second, in sixteenths.
struct KeyPair {
    std::span<const ClipTriple> from, to;
    std::int32_t share = 0;

    gte::ShortVector root() const {
        if (from.empty()) {
            return {};
        }
        const auto blend = [this](std::int32_t a, std::int32_t b) { return a + (b - a) * share / ClipTime::kPerKey; };
        return gte::narrow({blend(from[0].x, to[0].x), blend(from[0].y, to[0].y), blend(from[0].z, to[0].z)});
    }

    gte::Angles angles(std::size_t bone) const {
        if (bone + 1 >= from.size()) {
            return {};
        }
        const ClipTriple &a = from[bone + 1], &b = to[bone + 1];
        if (share == 0) {
            return {Angle(a.x), Angle(a.y), Angle(a.z)};
        }
        const auto blend = [this](std::int32_t first, std::int32_t second) {
            return Angle(first + gte::turn(Angle(second), Angle(first)) * share / ClipTime::kPerKey);
        };
        return {blend(a.x, b.x), blend(a.y, b.y), blend(a.z, b.z)};
    }
};

KeyPair keys_at(const Character& character, ClipTime at) {
    if (character.clips.empty()) {
        return {};
    }
    const Clip& clip = character.clips[at.clip < character.clips.size() ? at.clip : 0];
    const std::size_t last = clip.key_count - 1U;
    const std::size_t key = at.time / ClipTime::kPerKey;
    return {clip.key(std::min(key, last)), clip.key(std::min(key + 1, last)), at.time % ClipTime::kPerKey};
}

/// The longest side of the box around the model as it stands.
std::int32_t standing_extent(const Character& character) {
    std::array<Placement, kMaxBones> bones;
    gte::Gte gte;
    pose_skeleton(gte, character, {}, {}, bones);
    gte::Vector least, most;
    for (const Skin& skin : character.skins) {
        const Placement& bone = bones[skin.bone - 1U];
        for (const gte::ShortVector& vertex : character.vertices.subspan(skin.first_vertex, skin.vertex_count)) {
            const gte::Vector at = gte::apply_matrix(bone.rotation, vertex) + bone.translation;
            least = {std::min(least.x, at.x), std::min(least.y, at.y), std::min(least.z, at.z)};
            most = {std::max(most.x, at.x), std::max(most.y, at.y), std::max(most.z, at.z)};
        }
    }
    return std::max({most.x - least.x, most.y - least.y, most.z - least.z});
}

std::int32_t scale_to_footprint(const GameData& data, std::uint8_t model) {
    const Character* character = data.character(model);
    const Footprint footprint = footprint_of(data.tuning.motion.footprints, model);
    const std::int32_t wanted = std::max({footprint.length, footprint.width, footprint.height});
    const std::int32_t extent = character != nullptr ? standing_extent(*character) : 0;
    return extent > 2 * wanted ? wanted * gte::kOne / extent : gte::kOne;
}

}  // namespace

[[gnu::noinline]] gte::Matrix multiply(gte::Gte& gte, const gte::Matrix& a, const gte::Matrix& b) {
    gte.set_rotation(a);
    gte::Matrix product;
    for (std::size_t column = 0; column < 3; ++column) {
        gte.rotate({b.rows[0][column], b.rows[1][column], b.rows[2][column]});
        const gte::ShortVector turned = gte.ir();
        product.rows[0][column] = turned.x;
        product.rows[1][column] = turned.y;
        product.rows[2][column] = turned.z;
    }
    return product;
}

void pose_skeleton(gte::Gte& gte, const Character& character, ClipTime at, const Placement& base,
                   std::span<Placement> bones) {
    const KeyPair keys = keys_at(character, at);
    const gte::Vector root = base.translation + gte::apply_matrix(base.rotation, keys.root());
    for (std::size_t i = 0; i < character.bones.size(); ++i) {
        const std::size_t parent = character.bones[i].parent;
        const gte::Matrix& above = parent == 0 ? base.rotation : bones[parent - 1].rotation;
        const gte::Angles angles = keys.angles(i);
        bones[i].rotation = angles == gte::Angles() ? above : multiply(gte, above, gte::rot_matrix(angles));
        if (parent == 0) {
            bones[i].translation = root;
        } else {
            const std::int32_t length = character.bones[parent - 1].length;
            bones[i].translation = bones[parent - 1].translation + gte::Vector{above.rows[0][2] * length >> 12,
                                                                               above.rows[1][2] * length >> 12,
                                                                               above.rows[2][2] * length >> 12};
        }
    }
}

ModelSizes::ModelSizes(const GameData& data)
    : people_scale(scale_to_footprint(data, model::kLeader)),
      ragnarok_scale(scale_to_footprint(data, model::kRagnarok)) {
    for (std::size_t i = 0; i < data.rigid_model_count; ++i) {
        std::int32_t radius = 0;
        for (const gte::ShortVector& vertex : data.rigid_models[i].vertices) {
            radius = std::max(radius, length(gte::widen(vertex)));
        }
        // The root that length() takes is up to 1% low.
        rigid_radius[i] = static_cast<std::uint16_t>(radius + radius / 64 + 1);
    }
}

}  // namespace psx::world
