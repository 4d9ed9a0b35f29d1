#include "tools/mod/picture_list.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "tools/assets/texels.hpp"
#include "world/data/texl.hpp"

namespace psx::mod {
namespace {

using Kind = PictureGroup::Kind;
using world::Section;

std::uint32_t palette_bytes(const world::Tim& tim) { return 2U * assets::colors_per_palette(tim.depth); }

bool has_whole_palette(const world::Tim& tim) {
    return tim.depth <= world::TimDepth::k8Bit && tim.palette.bytes() >= palette_bytes(tim);
}

PictureGroup group_of(Kind kind, const std::string& name, const world::Tim& tim, const checks::Subject& subject,
                      const WorldFiles& world) {
    PictureGroup group = {
        kind,
        tim,
        {{name, tim.image.offset, assets::texels_across(tim.image.width, tim.depth), tim.image.height}},
        {},
        subject};
    for (int i = 0; has_whole_palette(tim) && i < assets::palette_count(tim); ++i) {
        group.palettes.push_back(tim.palette.offset + i * palette_bytes(tim));
    }
    if (!group.palettes.empty() && (kind == Kind::kPlain || kind == Kind::kRigidModel)) {
        std::swap(group.palettes[0], group.palettes[shown_palette(tim, world[tim.file])]);
    }
    return group;
}

/// Where the frame's halfwords are in the wmset file.
std::uint32_t frame_offset(const world::TextureAnimation::Frame& frame, Section section, const world::GameData& data) {
    return data.layout[static_cast<std::size_t>(section)].offset +
           static_cast<std::uint32_t>(frame.pixels.data() - data.section(section).data());
}

void add_animations(std::size_t picture, const world::GameData& data, PictureGroup& group) {
    const world::Tim& tim = group.tim;
    for (std::size_t number = 0; number < data.pixel_animations.size(); ++number) {
        const world::TextureAnimation& animation = data.pixel_animations[number];
        for (std::size_t i = 0; assets::picture_under(animation, data) == picture && i < animation.frame_count; ++i) {
            const world::TextureAnimation::Frame frame = animation.frame(i);
            group.planes.push_back({fmt::format("textures/animation-{:02}-frame-{:02}.png", number, i),
                                    frame_offset(frame, Section::kPixelAnimations, data),
                                    assets::texels_across(frame.width, tim.depth), frame.height});
        }
    }
    for (const world::TextureAnimation& animation : data.palette_animations) {
        for (std::size_t i = 0;
             animation.x == tim.palette.x && animation.y == tim.palette.y && i < animation.frame_count; ++i) {
            if (const world::TextureAnimation::Frame frame = animation.frame(i);
                frame.pixels.size() >= palette_bytes(tim)) {
                group.palettes.push_back(frame_offset(frame, Section::kPaletteAnimations, data));
            }
        }
    }
}

}  // namespace

std::vector<PictureGroup> picture_groups(const world::GameData& data, const WorldFiles& world) {
    std::vector<PictureGroup> groups;
    const auto subject = [](Section section, std::size_t index) {
        return checks::Subject::section(section, static_cast<int>(index));
    };
    groups.reserve(data.texl_slot_count);
    for (std::uint32_t slot = 0; slot < data.texl_slot_count; ++slot) {
        groups.push_back(group_of(Kind::kNearPage, near_page_name(slot), world::texl_page(slot),
                                  {world::GameFile::kTexl, static_cast<int>(slot)}, world));
    }
    for (std::size_t i = 0; i < data.world_pictures.size(); ++i) {
        const world::Tim& tim = data.world_pictures[i];
        const bool far = i < assets::kFarPictures && assets::is_far_picture(tim);
        const std::string name = far ? fmt::format("textures/far-{:02}-{:02}.png", 2 * i, 2 * i + 1)
                                     : fmt::format("textures/world-{:02}.png", i);
        groups.push_back(
            group_of(far ? Kind::kFarPages : Kind::kPlain, name, tim, subject(Section::kWorldPictures, i), world));
        if (!far && has_whole_palette(tim)) {
            add_animations(i, data, groups.back());
        }
    }
    for (std::size_t i = 0; i < data.variant_pictures.size(); ++i) {
        const world::Tim& tim = data.variant_pictures[i];
        groups.push_back(group_of(assets::is_far_picture(tim) ? Kind::kFarPages : Kind::kPlain,
                                  fmt::format("textures/variant-{:02}.png", i), tim,
                                  subject(Section::kVariantPictures, i), world));
    }
    for (std::size_t i = 0; i < data.road_pictures.size(); ++i) {
        groups.push_back(group_of(Kind::kPlain, fmt::format("textures/road-{:02}.png", i), data.road_pictures[i],
                                  subject(Section::kRoadPictures, i), world));
    }
    for (std::size_t i = 0; i < data.model_pictures.size(); ++i) {
        groups.push_back(group_of(Kind::kRigidModel, model_picture_name(world::kFirstRigidModel + static_cast<int>(i)),
                                  data.model_pictures[i], subject(Section::kModelPictures, i), world));
    }
    for (int model = 0; model < static_cast<int>(data.characters.size()); ++model) {
        for (std::size_t i = 0; i < data.characters[model].textures.size(); ++i) {
            groups.push_back(group_of(Kind::kPlain, character_picture_name(model, i),
                                      data.characters[model].textures[i], {world::GameFile::kChara, model}, world));
        }
    }
    // A rigid model that has no picture yet may be given one.
    std::erase_if(groups, [](const PictureGroup& group) {
        return group.tim.image.empty() ? group.kind != Kind::kRigidModel : group.palettes.empty();
    });
    return groups;
}

int shown_palette(const world::Tim& tim, world::Bytes file) {
    std::pair<int, int> best = {-1, 0};
    for (int palette = 0; has_whole_palette(tim) && palette < assets::palette_count(tim); ++palette) {
        int brightness = 0;
        for (std::uint32_t at = 0; at < palette_bytes(tim); at += 2) {
            const int entry = world::read_u16(file, tim.palette.offset + palette * palette_bytes(tim) + at);
            brightness += (entry & 31) + (entry >> 5 & 31) + (entry >> 10 & 31);
        }
        best = brightness > best.first ? std::pair(brightness, palette) : best;
    }
    return best.second;
}

std::string near_page_name(std::uint32_t slot) { return fmt::format("textures/land-{:02}.png", slot); }

std::string model_name(int model) { return fmt::format("model-{:02}", model); }

std::string model_picture_name(int model) { return fmt::format("models/{}.png", model_name(model)); }

std::string character_picture_name(int model, std::size_t texture) {
    return fmt::format("models/{}-texture-{}.png", model_name(model), texture);
}

}  // namespace psx::mod
