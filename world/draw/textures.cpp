#include "world/draw/textures.hpp"

#include <utility>

#include <psxworld/gpu/packets/transfers.hpp>
#include "world/draw/font.hpp"
#include "world/draw/sprites.hpp"
#include "world/draw/window_art.hpp"

namespace psx::world {
namespace {

constexpr std::uint32_t kSectorBytes = 2048;

constexpr bool touches_fog_bands(packets::Area area) {
    return area.corner.x < kFogBands.size.width && area.corner.y < kFogBands.corner.y + kFogBands.size.height &&
           area.corner.y + area.size.height > kFogBands.corner.y;
}

/// The same pixels, bound for another place in VRAM.
constexpr TimBlock moved_to(TimBlock block, packets::Point place) {
    block.x = static_cast<std::uint16_t>(place.x);
    block.y = static_cast<std::uint16_t>(place.y);
    return block;
}

/// A palette animation uses only the first 256 colors of each frame, as one row.
packets::Size palette_row_of(const TextureAnimation::Frame& frame) {
    return {std::min<std::int32_t>(frame.width * frame.height, 256), 1};
}

}  // namespace

std::int32_t animation_frame(const TextureAnimation& animation, AnimationKind kind, std::uint32_t counter) {
    const std::int32_t count = animation.frame_count;
    const auto step = static_cast<std::int32_t>((counter + animation.phase) / animation.ticks_per_frame);
    if (!animation.ping_pong || count == 1) {
        return step % count;
    }
    // The palettes rest on their first frame for two steps.
    const std::int32_t along = step % (2 * count - (kind == AnimationKind::kPixels ? 2 : 1));
    return along < count ? along : 2 * count - 2 - along;
}

std::uint32_t texl_slot_of(std::uint32_t page, std::uint16_t variants, const GameData& data) {
    constexpr std::uint32_t kToVariant = 12;
    const bool replaced = (variants & 1) != 0 && page >= 4 && page <= 7 && page + kToVariant < data.texl_slot_count;
    return replaced ? page + kToVariant : page;
}

Textures::Textures(const GameData& data, Storage& storage, GpuPort& port, const Atlas& atlas)
    : data_(data), storage_(storage), port_(port), atlas_(atlas), fog_(data.tuning.render) {}

void Textures::update(const TextureNeeds& needs) {
    const bool afresh = !loaded_ || loaded_->story != needs.story;
    const bool other_models = !loaded_ || loaded_->models != needs.models;
    if (afresh) {
        load_world(needs.story);
    }
    if (afresh || other_models) {
        load_models(needs);
    }
    if (afresh) {
        load_characters();
    }
    load_detail(needs);
    animate(needs.counters);
    port_.send(packets::ClearCache());
    loaded_ = needs;
}

void Textures::load_world(TextureNeeds::Story story) {
    const auto clear = [this](packets::Area area) { port_.send(packets::Fill{{0, 0, 0}, area}); };
    // All of VRAM but the two frame buffers.
    clear({{320, 0}, {64, 224}});
    clear({{704, 0}, {320, 224}});
    clear({{0, 224}, {512, 288}});
    clear({{512, 224}, {512, 288}});
    fog_.clear();
    detail_slots_.fill(kNothing);
    pixel_frames_.fill(kNothing);
    palette_frames_.fill(kNothing);
    barrier_frame_ = kNothing;

    for (const Pictures* list : {&data_.world_pictures, &data_.road_pictures, &data_.variant_pictures}) {
        if (list != &data_.variant_pictures || story.variant) {
            for (const Tim& tim : *list) {
                load(tim);
            }
        }
    }
    // The last tile of the road sheet exists at two stages of the story only. [decomp: func_80099B48]
    if (!story.extra_road) {
        clear({{864, 256}, {16, 64}});
    }
    for (const TextureAnimation& animation : data_.palette_animations) {
        for (std::int32_t i = 0; i < animation.frame_count; ++i) {
            const TextureAnimation::Frame frame = animation.frame(i);
            upload({{animation.store_x, animation.store_y + i}, palette_row_of(frame)}, frame.pixels);
        }
    }
    load_sheet(font_sheet(), atlas_.font);
    load_sheet(window_sheet(), atlas_.window);
    load_sheet(sprite_sheet(), atlas_.sprites);
}

void Textures::load_characters() {
    for (std::size_t model = 0; model < data_.characters.size(); ++model) {
        const Character& character = data_.characters[model];
        for (std::size_t i = 0; i < character.textures.size(); ++i) {
            const VramAllocation& allocation = atlas_.character_textures[model][i];
            if (allocation.found) {
                const Tim& tim = character.textures[i];
                TimBlock palette = moved_to(tim.palette, allocation.palette);
                const std::uint32_t colors = tim.depth == TimDepth::k8Bit ? 256 : 16;
                palette.width = static_cast<std::uint16_t>(std::min(palette.bytes() / 2, colors));
                palette.height = 1;
                load({tim.file, tim.depth, palette, moved_to(tim.image, allocation.image)});
            }
        }
    }
}

void Textures::load_sheet(const Sheet& sheet, const VramAllocation& allocation) {
    if (!allocation.found) {
        return;
    }
    alignas(4) std::array<std::uint8_t, 128> row{};
    for (std::int32_t v = 0; v < sheet.height; ++v) {
        for (std::int32_t u = 0; u < sheet.width; u += 2) {
            row[u / 2] = static_cast<std::uint8_t>(sheet.texel(u, v) | sheet.texel(u + 1, v) << 4);
        }
        upload({{allocation.image.x, allocation.image.y + v}, {sheet.width / 4, 1}}, row);
    }
    std::int32_t y = allocation.palette.y;
    for (const Palette& palette : sheet.palettes) {
        __builtin_memcpy(row.data(), palette.data(), sizeof palette);
        upload({{allocation.palette.x, y++}, {std::tuple_size_v<Palette>, 1}}, row);
    }
}

/// The models' pictures overlap in VRAM, so only those of models that have an instance are uploaded.
/// [decomp: func_800BE7FC]
void Textures::load_models(const TextureNeeds& needs) {
    for (std::size_t i = 0; i < data_.model_pictures.size(); ++i) {
        if (needs.has_model(kFirstRigidModel + i)) {
            load(data_.model_pictures[i]);
        }
    }
}

void Textures::load_detail(const TextureNeeds& needs) {
    std::optional<std::uint32_t> coming;
    for (std::int32_t place = 0; place < 4; ++place) {
        const DetailPair& pair = needs.detail[place / 2];
        const std::uint32_t slot = texl_slot_of(2 * pair.texture_set + place % 2, needs.story.variant ? 1 : 0, data_);
        if (slot >= data_.texl_slot_count || detail_slots_[place] == static_cast<std::int32_t>(slot)) {
            continue;
        }
        if (place % 2 < pair.pages_ready()) {
            const Tim page = texl_page(slot);
            const VramPoint image = data_.tuning.render.detail_images[place],
                            palettes = data_.tuning.render.detail_palettes[place];
            load(page.file, moved_to(page.palette, {palettes.x, palettes.y}));
            load(page.file, moved_to(page.image, {image.x, image.y}));
            detail_slots_[place] = static_cast<std::int32_t>(slot);
        } else if (!coming) {
            coming = slot;
        }
    }
    if (coming && (file_ != GameFile::kTexl || start_ != *coming * kTexlSlotBytes)) {
        request(GameFile::kTexl, *coming * kTexlSlotBytes);
    }
}

void Textures::animate(const AnimationCounters& counters) {
    // The game makes the stored versions of the fog bands only once, so the fog undoes an animation that lies in the
    // bands. In a world with an extension section the stored versions follow the animation. [ours]
    const bool fogged = data_.scenery.extended;
    const auto changes = [](std::int32_t& shown, std::int32_t wanted) {
        return std::exchange(shown, wanted) != wanted;
    };
    for (std::size_t i = 0; i < data_.pixel_animations.size(); ++i) {
        const TextureAnimation& animation = data_.pixel_animations[i];
        if (changes(pixel_frames_[i], animation_frame(animation, AnimationKind::kPixels, counters.pictures))) {
            const TextureAnimation::Frame frame = animation.frame(pixel_frames_[i]);
            upload({{animation.x, animation.y}, {frame.width, frame.height}}, frame.pixels, fogged);
        }
    }
    for (std::size_t i = 0; i < data_.palette_animations.size(); ++i) {
        const TextureAnimation& animation = data_.palette_animations[i];
        if (!changes(palette_frames_[i], animation_frame(animation, AnimationKind::kPalette, counters.palettes))) {
            continue;
        }
        const TextureAnimation::Frame frame = animation.frame(palette_frames_[i]);
        const packets::Area live = {{animation.x, animation.y}, palette_row_of(frame)};
        if (fogged && touches_fog_bands(live)) {
            upload(live, frame.pixels);
        } else {
            port_.send(packets::Copy{.from = {animation.store_x, animation.store_y + palette_frames_[i]},
                                     .to = live.corner,
                                     .size = live.size});
        }
    }
    // The barrier scrolls by showing two of its four blocks side by side. [decomp: func_800AC2B8]
    if (find_picture(data_.world_pictures, picture::kBarrier) &&
        changes(barrier_frame_, static_cast<std::int32_t>(counters.clock >> 2 & 3))) {
        for (std::int32_t i = 0; i < 2; ++i) {
            port_.send(packets::Copy{
                .from = {832 + 8 * ((barrier_frame_ + i) & 3), 160}, .to = {856 + 8 * i, 96}, .size = {8, 32}});
        }
    }
}

void Textures::load(const Tim& tim) {
    // The image is uploaded first, but the palette comes first in the file. Starting the read there brings in both.
    if (!tim.palette.empty()) {
        fetch(tim.file, tim.palette.offset, std::min(tim.palette.bytes() + tim.image.bytes(), kSectorBytes));
    }
    load(tim.file, tim.image);
    load(tim.file, tim.palette);
}

void Textures::load(GameFile file, const TimBlock& block) {
    if (block.empty()) {
        return;
    }
    const std::uint32_t row_bytes = 2U * block.width;
    const auto most_rows = static_cast<std::int32_t>((kTexlSlotBytes - kSectorBytes) / row_bytes / 2 * 2);
    for (std::int32_t row = 0; row < block.height; row += most_rows) {
        const std::int32_t rows = std::min(most_rows, block.height - row);
        upload({{block.x, block.y + row}, {block.width, rows}},
               fetch(file, block.offset + row * row_bytes, rows * row_bytes));
    }
}

void Textures::upload(packets::Area area, Bytes pixels, bool fogged) {
    area.corner = {area.corner.x & 1023, area.corner.y & 511};
    const std::size_t width = area.size.width, count = width * area.size.height;
    if (count == 0 || pixels.size() < 2 * count) {
        return;
    }
    const std::span<const std::uint32_t> words = records<std::uint32_t>(pixels.first(2 * count));
    if (2 * words.size() == count && !(fogged && touches_fog_bands(area))) {
        port_.send(packets::UploadHeader{.area = area});
        port_.write_gp0(words);
        return;
    }
    // A row can be 1024 pixels wide. It is sent in pieces, because the console's stack is small.
    constexpr std::size_t kPiece = 256;
    alignas(4) std::array<std::uint16_t, kPiece> piece{};
    for (std::size_t at = 0; at < count;) {
        const std::size_t size = std::min(kPiece, width - at % width);
        const packets::Point place(static_cast<std::int32_t>(area.corner.x + at % width),
                                   static_cast<std::int32_t>(area.corner.y + at / width));
        __builtin_memcpy(piece.data(), &pixels[2 * at], 2 * size);
        const auto packed = std::bit_cast<std::array<std::uint32_t, kPiece / 2>>(piece);
        port_.send(packets::UploadHeader{.area = {place, {static_cast<std::int32_t>(size), 1}}});
        port_.write_gp0({packed.data(), (size + 1) / 2});
        if (fogged) {
            fog_.store(port_, place, {piece.data(), size});
        }
        at += size;
    }
}

Bytes Textures::fetch(GameFile file, std::uint32_t offset, std::uint32_t size) {
    if (file != file_ || offset < start_ || offset + size > end_) {
        request(file, offset / kSectorBytes * kSectorBytes);
    }
    finish_request();
    return offset + size <= end_ ? Bytes(buffer() + (offset - start_), size) : Bytes();
}

void Textures::request(GameFile file, std::uint32_t offset) {
    finish_request();
    file_ = file;
    start_ = offset;
    end_ = std::clamp(storage_.size(file), offset, offset + kTexlSlotBytes);
    requested_ = end_ > start_;
    if (requested_) {
        storage_.request(file, offset, {buffer(), end_ - start_});
    }
}

void Textures::finish_request() {
    if (std::exchange(requested_, false)) {
        storage_.wait(buffer());
    }
}

}  // namespace psx::world
