// A world to take pictures of on the software GPU: level grass under a red sky, with an extension section, until a test
// changes it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <psxworld/gpu/gpu.hpp>
#include "tests/support/catch.hpp"
#include "tools/writers/wmx.hpp"
#include "world/draw/renderer.hpp"
#include "world/sim/director/director.hpp"

namespace psx::world {

/// The middle of the square whose north-west corner is the map's center. The specification's cases stand here.
inline constexpr Position kMapMiddle = {1024, 1024, 0};
inline constexpr std::uint16_t kRed = 0x001F, kGreen = 0x03E0, kBlue = 0x7C00;

/// A command of the last frame's ordering table.
struct Drawn {
    std::vector<std::uint32_t> words;
    PacketOrigin origin;

    std::uint8_t code() const { return static_cast<std::uint8_t>(words[0] >> 24); }
    template <class Primitive>
    Primitive as() const {
        std::array<std::uint32_t, sizeof(Primitive) / 4> copy{};
        REQUIRE(words.size() == copy.size());
        std::copy(words.begin(), words.end(), copy.begin());
        return std::bit_cast<Primitive>(copy);
    }
};

class RenderFixture final : Storage, Reporter, GpuPort, gpu::Observer {
public:
    RenderFixture();

    /// The block that `height(x, y)` gives, in map coordinates, with `cells` to a side.
    static writers::BlockMesh relief(Square square, const Triangle& like, int cells,
                                     const std::function<int(int, int)>& height);

    /// Stores pixels of one value in the wmset file.
    TimBlock fill(int x, int y, int width, int height, std::uint16_t value);
    /// A 4-bit picture of color 1, which is `color`. Color 0 is transparent.
    Tim plain_picture(packets::Area image, packets::Point palette, std::uint16_t color);
    /// Makes it number `index` of section 37. Those before it that are missing are empty.
    void set_picture(std::size_t index, const Tim& tim);
    /// A blue box of that half width and height, standing on its origin, as a rigid model or as every character.
    void add_box_model(std::uint8_t model, std::int16_t half, std::int16_t height);
    void add_box_characters();

    /// Enters the world and runs until the fade is over and the pad counts.
    void start(std::uint8_t vehicle = vehicle::kFoot, Position at = kMapMiddle, int heading = 0);
    Instance& put(std::uint8_t model, Position at, int heading = 0);
    void run(int frames, std::uint16_t buttons = 0);
    void tap(std::uint16_t buttons);
    /// Puts the camera there, and the objects in its view.
    void aim(const Position& focus, int yaw, const CameraParams& lens);

    /// Returns the frame's pixels, row by row.
    std::vector<std::uint16_t> shoot(const DrawOptions& options = {});
    std::vector<Drawn> drawn(PacketOrigin::Kind kind) const;
    /// A new renderer and a new GPU, which have seen no frame.
    void forget();
    const gpu::Vram& vram() const { return gpu_.vram(); }
    Runtime& runtime() { return *runtime_; }
    Renderer& renderer() { return *renderer_; }

    GameData data;
    State state;
    SaveData save;
    /// Until the first start().
    Triangle ground_like = {.ground = ground::kGrass, .flags = surface::kRagnarokLands, .walk_mask = 0xF7};
    std::function<writers::BlockMesh(Square)> land;
    std::function<std::uint8_t(int segment)> texture_set = [](int) { return kNoTextureSet; };
    std::vector<std::uint8_t> texl;

    std::vector<Drawn> commands;
    std::vector<std::string> diagnostics;
    /// Storage's calls for texl.obj, and the frames that they came on.
    std::vector<std::pair<std::string, std::uint32_t>> texl_calls;

private:
    std::uint32_t size(GameFile file) const override;
    void request(GameFile file, std::uint32_t offset, std::span<std::uint8_t> into) override;
    void wait(const std::uint8_t* into) override;
    void report(const Diagnostic& diagnostic) override { diagnostics.emplace_back(diagnostic.cause); }
    void write_gp0(std::span<const std::uint32_t> words) override { gpu_.write_gp0(words); }
    void write_gp1(std::uint32_t word) override { gpu_.write_gp1(word); }
    void submit(const packets::DrawList& list) override { REQUIRE(gpu_.submit(list).ok()); }
    void on_command(const gpu::ObservedCommand& command) override;

    struct Box {
        std::vector<gte::ShortVector> vertices;
        std::vector<RigidQuad> quads;
        std::vector<CharacterFace> faces;
    };
    const Box& make_box(std::int16_t half, std::int16_t height);

    std::vector<std::uint8_t> wmset_;
    std::vector<std::unique_ptr<Box>> boxes_;
    const std::uint8_t* texl_target_ = nullptr;
    gpu::Gpu gpu_;
    std::unique_ptr<Runtime> runtime_;
    std::unique_ptr<Renderer> renderer_;
};

inline std::uint16_t pixel_at(const std::vector<std::uint16_t>& picture, int x, int y) {
    return picture[y * kScreenWidth + x] & 0x7FFF;
}

/// Of pixels that have no other channel than `channel`, and some of that.
int count_pure(const std::vector<std::uint16_t>& picture, std::uint16_t channel);

}  // namespace psx::world

template <>
struct Catch::StringMaker<psx::gpu::packets::Point> {
    static std::string convert(psx::gpu::packets::Point p) {
        return '(' + std::to_string(p.x) + ", " + std::to_string(p.y) + ')';
    }
};

template <>
struct Catch::StringMaker<psx::gpu::packets::Uv> {
    static std::string convert(psx::gpu::packets::Uv p) {
        return '(' + std::to_string(p.u) + ", " + std::to_string(p.v) + ')';
    }
};
