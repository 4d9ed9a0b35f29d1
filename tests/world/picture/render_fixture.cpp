#include "tests/world/picture/render_fixture.hpp"

#include "world/sim/camera/view_matrix.hpp"
#include "world/sim/director/travel.hpp"
#include "world/sim/objects/spawning.hpp"

namespace psx::world {

RenderFixture::RenderFixture() : runtime_(new Runtime(data, *this, *this)) {
    constexpr PaddedColor kSky = {255, 0, 0}, kPlain = {128, 128, 128};
    data.segment_count = kFileSegments;
    data.scenery.extended = true;
    data.zones.push_back(
        {.ambient = {255, 255, 255}, .tint = kPlain, .sky_top = kSky, .sky_middle = kSky, .horizon = kSky});
    save.train_flags = kNoTrains;
    land = [this](Square) { return writers::flat_block(ground_like); };
    set_picture(0, plain_picture({{0, 256}, {64, 128}}, {0, 224}, kGreen));
}

writers::BlockMesh RenderFixture::relief(Square square, const Triangle& like, int cells,
                                         const std::function<int(int, int)>& height) {
    writers::BlockMesh mesh;
    mesh.normals = {{0, -gte::kOne, 0}};
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const int x = column * kSquareSize / cells, y = row * kSquareSize / cells;
            const Position at = square.corner() + gte::Vector{x, 0, -y};
            mesh.vertices.push_back(gte::narrow({x, height(at.x, at.y), -y}));
        }
    }
    for (int cell = 0; cell < cells * cells; ++cell) {
        const auto corner = [&](int east, int south) {
            return static_cast<std::uint8_t>((cell / cells + south) * (cells + 1) + cell % cells + east);
        };
        mesh.triangles.insert(mesh.triangles.end(), 2, like);
        mesh.triangles[2 * cell].vertices = {corner(0, 0), corner(1, 0), corner(0, 1)};
        mesh.triangles[2 * cell + 1].vertices = {corner(1, 0), corner(1, 1), corner(0, 1)};
    }
    return mesh;
}

TimBlock RenderFixture::fill(int x, int y, int width, int height, std::uint16_t value) {
    const auto narrow = [](int number) { return static_cast<std::uint16_t>(number); };
    const TimBlock block = {narrow(x), narrow(y), narrow(width), narrow(height),
                            static_cast<std::uint32_t>(wmset_.size())};
    writers::put_all(wmset_, std::vector<std::uint16_t>(block.bytes() / 2, value));
    return block;
}

Tim RenderFixture::plain_picture(packets::Area image, packets::Point palette, std::uint16_t color) {
    Tim tim = {.palette = fill(palette.x, palette.y, 16, 1, color)};
    wmset_[tim.palette.offset] = wmset_[tim.palette.offset + 1] = 0;
    tim.image = fill(image.corner.x, image.corner.y, image.size.width, image.size.height, 0x1111);
    return tim;
}

void RenderFixture::set_picture(std::size_t index, const Tim& tim) {
    std::vector<Tim> all(data.world_pictures.begin(), data.world_pictures.end());
    all.resize(std::max(all.size(), index + 1));
    all[index] = tim;
    data.world_pictures.clear();
    for (const Tim& each : all) {
        data.world_pictures.push_back(each);
    }
}

const RenderFixture::Box& RenderFixture::make_box(std::int16_t half, std::int16_t height) {
    Box& box = *boxes_.emplace_back(std::make_unique<Box>());
    for (int i = 0; i < 8; ++i) {
        box.vertices.push_back(
            gte::narrow({i % 2 == 0 ? -half : half, i / 2 % 2 == 0 ? -height : 0, i < 4 ? -half : half}));
    }
    // South, north, west, east and top, each clockwise from outside.
    for (const std::array<std::uint8_t, 4>& side :
         {std::array<std::uint8_t, 4>{0, 1, 2, 3}, {5, 4, 7, 6}, {4, 0, 6, 2}, {1, 5, 3, 7}, {4, 5, 0, 1}}) {
        box.quads.push_back({.vertices = side, .palette = packets::Clut::at({896, 500}).bits});
        box.faces.push_back({.kind = CharacterFace::kQuad,
                             .vertices = {side[0], side[1], side[2], side[3]},
                             .colors = {{{128, 128, 128}}}});
    }
    return box;
}

void RenderFixture::add_box_model(std::uint8_t model, std::int16_t half, std::int16_t height) {
    const Box& box = make_box(half, height);
    const std::size_t index = model - kFirstRigidModel;
    data.rigid_models[index] = {
        packets::TexturePage::at({896, 256}, packets::TextureDepth::k4Bit).bits, {}, box.quads, box.vertices};
    data.rigid_model_count = std::max(data.rigid_model_count, index + 1);
    while (data.model_pictures.size() <= index) {
        data.model_pictures.push_back(plain_picture({{896, 256}, {4, 16}}, {896, 500}, kBlue));
    }
}

void RenderFixture::add_box_characters() {
    static constexpr std::array<Bone, 1> kBones{};
    static constexpr std::array<Skin, 1> kSkins = {{{0, 8, 1}}};
    const Box& box = make_box(48, 180);
    Character character = {.bones = kBones, .vertices = box.vertices, .skins = kSkins, .faces = box.faces};
    character.textures.push_back(plain_picture({{0, 0}, {4, 16}}, {0, 0}, kBlue));
    for (int i = 0; i <= model::kChicobo; ++i) {
        data.characters.push_back(character);
    }
}

void RenderFixture::start(std::uint8_t vehicle, Position at, int heading) {
    data.texl_slot_count = static_cast<std::uint32_t>(texl.size() / kTexlSlotBytes);
    begin(state, *runtime_,
          {.save = save,
           .vehicle = vehicle,
           .placed = true,
           .position = at,
           .heading = Angle(heading),
           .encounters = false});
    run(25);
    forget();
}

void RenderFixture::forget() {
    renderer_.reset();
    gpu_.power_on();
    gpu_.observe(this);
    renderer_ = std::make_unique<Renderer>(*runtime_, static_cast<GpuPort&>(*this));
}

Instance& RenderFixture::put(std::uint8_t model, Position at, int heading) {
    spawn_object(state.objects, state.save, data, *this, {model, kNone});
    Instance& instance = state.objects.all().back();
    instance.move_to(at);
    instance.face(Angle(heading));
    update_objects(state, *runtime_);
    return instance;
}

void RenderFixture::run(int frames, std::uint16_t buttons) {
    for (int i = 0; i < frames; ++i) {
        step(state, *runtime_, {buttons});
    }
}

void RenderFixture::tap(std::uint16_t buttons) {
    run(1);
    run(1, buttons);
}

void RenderFixture::aim(const Position& focus, int yaw, const CameraParams& lens) {
    state.camera.focus = focus;
    state.camera.yaw = Angle(yaw);
    state.camera.params = lens;
    state.camera.view = build_view(state.camera, state.player, state.context, data.tuning.motion);
    update_objects(state, *runtime_);
}

std::vector<std::uint16_t> RenderFixture::shoot(const DrawOptions& options) {
    commands.clear();
    renderer_->draw(state, options);
    const packets::Point corner = renderer_->frame_area().corner;
    std::vector<std::uint16_t> picture;
    for (int y = 0; y < kScreenHeight; ++y) {
        const auto row = gpu_.vram().row(corner.y + y).subspan(corner.x, kScreenWidth);
        picture.insert(picture.end(), row.data(), row.data() + row.size());
    }
    return picture;
}

std::vector<Drawn> RenderFixture::drawn(PacketOrigin::Kind kind) const {
    std::vector<Drawn> found;
    std::copy_if(commands.begin(), commands.end(), std::back_inserter(found),
                 [kind](const Drawn& each) { return each.origin.kind == kind; });
    return found;
}

void RenderFixture::on_command(const gpu::ObservedCommand& command) {
    if (!command.link) {
        return;
    }
    const std::optional<PacketOrigin> origin = renderer_->origin_of(*command.link);
    if (!origin) {
        FAIL("a packet has no origin");
    }
    commands.push_back({{command.words.begin(), command.words.end()}, origin.value_or(PacketOrigin())});
}

std::uint32_t RenderFixture::size(GameFile file) const {
    if (file == GameFile::kWmx) {
        return kFileSegments * kSegmentBytes;
    }
    return static_cast<std::uint32_t>((file == GameFile::kTexl ? texl : wmset_).size());
}

void RenderFixture::request(GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) {
    REQUIRE(offset + into.size() <= size(file));
    if (file != GameFile::kWmx) {
        if (file == GameFile::kTexl) {
            texl_calls.emplace_back("request", state.frame);
            texl_target_ = into.data();
        }
        std::copy_n((file == GameFile::kTexl ? texl : wmset_).data() + offset, into.size(), into.data());
        return;
    }
    const int segment = static_cast<int>(offset / kSegmentBytes);
    writers::SegmentMesh mesh = {.texture_set = texture_set(segment)};
    for (int block = 0; block < kBlocksPerSegment; ++block) {
        // The story's replacement segments are desert, 100 high.
        mesh.blocks[block] = segment < kMapSegments
                                 ? land(Square::in_segment(segment, block))
                                 : writers::flat_block({.ground = ground::kDesert, .walk_mask = 0xF7}, -100);
    }
    std::copy_n(writers::write_segment(mesh).data(), into.size(), into.data());
}

void RenderFixture::wait(const std::uint8_t* into) {
    if (into == texl_target_) {
        texl_calls.emplace_back("wait", state.frame);
        texl_target_ = nullptr;
    }
}

int count_pure(const std::vector<std::uint16_t>& picture, std::uint16_t channel) {
    int count = 0;
    for (const std::uint16_t pixel : picture) {
        count += (pixel & channel) != 0 && (pixel & 0x7FFF & ~channel) == 0 ? 1 : 0;
    }
    return count;
}

}  // namespace psx::world
