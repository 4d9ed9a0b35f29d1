#include "world/draw/scene.hpp"

namespace psx::world {

void SceneBuilder::begin(Scene& scene) {
    scene_ = &scene;
    scene.table.clear();
    scene.terrain.clear();
    scene.model_triangles.clear();
    scene.model_quads.clear();
    scene.shadows.clear();
    scene.particle_quads.clear();
    scene.particle_tiles.clear();
    scene.decals.clear();
#ifndef PSXWORLD_CONSOLE
    notes_.clear();
#endif
}

#ifndef PSXWORLD_CONSOLE
std::optional<PacketOrigin> SceneBuilder::origin_of(std::uint32_t link) const {
    for (const Note& note : notes_) {
        if (note.link == link) {
            return note.origin;
        }
    }
    return std::nullopt;
}
#endif

std::uint32_t* Layer::append(std::uint32_t count) {
    constexpr std::uint32_t kLink = 0xFFFFFF;
    if (free_.size() <= count) {
        return nullptr;
    }
    std::uint32_t* tag = free_.data();
    free_ = free_.subspan(count + 1);
    *tag = count << 24 | (*last_tag_ & kLink);
    *last_tag_ = (*last_tag_ & ~kLink) | builder_.scene().table.link_to(tag);
    last_tag_ = tag;
    builder_.note(tag + 1);
    return tag + 1;
}

}  // namespace psx::world
