#include <psxworld/golden/recordings/recorder.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace psx::golden {
namespace {

void write_halfwords(Writer& writer, std::span<const std::uint16_t> halfwords) {
    std::array<std::uint32_t, gpu::kVramWidth / 2> words{};
    std::memcpy(words.data(), halfwords.data(), halfwords.size_bytes());
    writer.gp0(std::span(words).first(halfwords.size() / 2));
}

/// The cache may hold colors that VRAM no longer does. They are put back, and one texel is drawn to load them.
void write_palette_cache(Writer& writer, const gpu::PaletteCache& palette) {
    const auto count = static_cast<std::uint32_t>(palette.count);
    const auto position = static_cast<std::uint32_t>(palette.address.y() << 16 | palette.address.x());
    writer.gp0(std::array{0xA0000000U, position, 0x10000 | count});
    write_halfwords(writer, std::span(palette.colors).first(count));
    const std::uint32_t depth = count == 16 ? 0xE1000000 : 0xE1000080;
    writer.gp0(std::array{depth, 0x6D000000U, 0U, std::uint32_t{palette.address.bits} << 16});
}

bool is_all_zero(const gpu::Vram& vram) {
    for (int y = 0; y < gpu::kVramHeight; ++y) {
        if (std::ranges::count(vram.row(y), 0) != gpu::kVramWidth) {
            return false;
        }
    }
    return true;
}

}  // namespace

Recorder::Recorder(gpu::Gpu& gpu, const std::filesystem::path& path, DumpMagic magic)
    : gpu_(gpu), writer_(create_recording(path, magic)) {
    write_state(true);
    writer_->start();
    gpu_.observe(this);
}

Recorder::~Recorder() {
    if (writer_) {
        gpu_.observe(nullptr);
    }
}

void Recorder::record_state() {
    if (writer_) {
        write_state(false);
    }
}

void Recorder::write_state(bool from_new) {
    constexpr std::uint32_t kReset = 0x00000000;
    constexpr std::uint32_t kInterlace = 0x08000020;
    constexpr std::uint32_t kAllowModeBit11 = 0x09000001;
    const gpu::State& state = gpu_.state();
    if (state.partial.count > 0 || state.upload.remaining() > 0) {
        throw std::invalid_argument("a recording cannot take up a GPU in the middle of a command");
    }
    writer_->gp1(kReset);
    if (state.palette.count > 0) {
        write_palette_cache(*writer_, state.palette);
    }
    if (!from_new || state.palette.count > 0 || !is_all_zero(state.vram)) {
        writer_->gp0(std::array{0xA0000000U, 0U, 0U});
        for (int y = 0; y < gpu::kVramHeight; ++y) {
            write_halfwords(*writer_, state.vram.row(y));
        }
    }
    // Later on a vertical blank would count as a frame.
    if (from_new && state.odd_field) {
        writer_->gp1(kInterlace);
        writer_->vblank();
    }
    writer_->gp1(kAllowModeBit11);
    writer_->gp0(state.draw.words());
    for (const std::uint32_t word : state.display.words()) {
        writer_->gp1(word);
    }
}

void Recorder::finish() {
    if (const std::unique_ptr<Writer> writer = std::move(writer_)) {
        gpu_.observe(nullptr);
        writer->finish();
    }
}

}  // namespace psx::golden
