#include <psxworld/golden/recordings/recorder.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <psxworld/gpu/packets/ports.hpp>

namespace psx::golden {
namespace {

void write_halfwords(Writer& writer, std::span<const std::uint16_t> halfwords) {
    std::array<std::uint32_t, gpu::kVramWidth / 2> words{};
    std::memcpy(words.data(), halfwords.data(), halfwords.size_bytes());
    writer.gp0(std::span(words).first(halfwords.size() / 2));
}

std::uint32_t position_word(int x, int y) { return static_cast<std::uint32_t>(y << 16 | x); }

constexpr std::uint32_t kUploadCommand = 0xA0000000;
constexpr std::uint32_t kRawTexturedDot = 0x6D000000;
constexpr std::uint32_t kFlatDot = 0x68000000;

/// The palette cache may hold colors that VRAM no longer does. They are uploaded, and a texel is drawn to load them.
void write_palette(Writer& writer, gpu::PaletteAddress address, std::span<const std::uint16_t> colors) {
    const auto count = static_cast<int>(colors.size());
    writer.gp0(std::array{kUploadCommand, position_word(address.x(), address.y()), position_word(count, 1)});
    write_halfwords(writer, colors);
    const std::uint32_t depth = count == 16 ? 0xE1000000 : 0xE1000080;
    writer.gp0(std::array{depth, kRawTexturedDot, 0U, std::uint32_t{address.bits} << 16});
}

void write_palette_cache(Writer& writer, const gpu::PaletteCache& cache) {
    if (const std::optional<gpu::PaletteAddress> high = cache.high_address()) {
        write_palette(writer, *high, cache.colors);
    }
    if (cache.count == 16) {
        write_palette(writer, cache.address, std::span(cache.colors).first(16));
    }
}

/// Sets a halfword by drawing, which unlike an upload leaves the texture cache alone.
void write_dot(Writer& writer, int x, int y, std::uint32_t halfword) {
    const std::uint32_t color = (halfword & 31) << 3 | (halfword >> 5 & 31) << 11 | (halfword >> 10 & 31) << 19;
    writer.gp0(std::array{0xE6000000 | halfword >> 15, kFlatDot | color, position_word(x, y)});
}

/// Each cached line is drawn into VRAM if it is stale, loaded by drawing one texel from it, and then put right again.
/// The drawing area must be all of VRAM, with no offset and no window.
void write_texture_cache(Writer& writer, const gpu::State& state) {
    constexpr std::uint32_t kPageAndBit11 = 0x81F, kDepth15Bit = 0x100;
    const gpu::DrawMode mode = state.draw.mode;
    const bool four_bit = mode.depth() == gpu::TextureDepth::k4Bit;
    const int scratch_x = (mode.page_x() + gpu::kVramWidth / 2) % gpu::kVramWidth;
    writer.gp0(std::array{0xE1000000 | (mode.bits & kPageAndBit11) | (four_bit ? 0 : kDepth15Bit)});
    for (const gpu::TextureCache::Entry& entry : state.texture_cache.entries) {
        if (entry.tag == gpu::TextureCache::kEmpty) {
            continue;
        }
        const auto in_vram = state.vram.row(entry.y()).subspan(entry.x(), gpu::TextureCache::kLineWidth);
        const auto write_line_if_stale = [&](std::span<const std::uint16_t> halfwords) {
            for (int index = 0; index < gpu::TextureCache::kLineWidth; ++index) {
                if (entry.halfwords[index] != in_vram[index]) {
                    write_dot(writer, entry.x() + index, entry.y(), halfwords[index]);
                }
            }
        };
        const int u = ((entry.x() - mode.page_x()) * (four_bit ? 4 : 1)) & 255;
        write_line_if_stale(entry.halfwords);
        writer.gp0(std::array{kRawTexturedDot, position_word(scratch_x, 0),
                              position_word(u | (entry.y() & 255) << 8, state.palette.address.bits)});
        write_line_if_stale(in_vram);
    }
    write_dot(writer, scratch_x, 0, state.vram.at(scratch_x, 0));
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
    if (writer_ && !state_just_recorded_) {
        write_state(false);
    }
}

void Recorder::on_state_replaced() {
    state_just_recorded_ = false;
    try {
        write_state(false);
        state_just_recorded_ = true;
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void Recorder::on_gp0(std::span<const std::uint32_t> words) {
    if (gpu_.display_registers().mode.double_height()) {
        const bool odd = (gpu_.status() & gpu::packets::gpustat::kOddLine) != 0;
        if (std::exchange(odd_rows_shown_, odd) != odd) {
            writer_->show_rows(odd);
        }
    }
    if (const std::optional<std::uint32_t> link = std::exchange(link_, std::nullopt)) {
        traffic().list_packet(*link, words);
    } else {
        traffic().gp0(words);
    }
}

Writer& Recorder::traffic() {
    state_just_recorded_ = false;
    return *writer_;
}

void Recorder::write_state(bool from_new) {
    using gpu::packets::Gp1, gpu::packets::gp1_word;
    const gpu::State& state = gpu_.state();
    if (state.partial.count > 0 || state.upload.remaining() > 0) {
        throw std::invalid_argument("a recording cannot take up a GPU in the middle of a command");
    }
    writer_->gp1(gp1_word(Gp1::kReset));
    write_palette_cache(*writer_, state.palette);
    if (!from_new || state.palette.count > 0 || !is_all_zero(state.vram)) {
        writer_->gp0(std::array{kUploadCommand, 0U, 0U});
        for (int y = 0; y < gpu::kVramHeight; ++y) {
            write_halfwords(*writer_, state.vram.row(y));
        }
    }
    writer_->gp1(gp1_word(Gp1::kVramSize, 1));
    if (state.texture_cache != gpu::TextureCache{}) {
        constexpr std::uint32_t kAreaToFarCorner = 0xE407FFFF;
        writer_->gp0(std::array{kAreaToFarCorner});
        write_texture_cache(*writer_, state);
    }
    // Later on a vertical blank would count as a frame.
    if (from_new && state.odd_field) {
        writer_->gp1(gp1_word(Gp1::kDisplayMode, gpu::packets::display_mode::kInterlace));
        writer_->vblank();
    }
    writer_->gp0(state.draw.words());
    for (const std::uint32_t word : state.display.words()) {
        writer_->gp1(word);
    }
}

void Recorder::finish() {
    if (const std::unique_ptr<Writer> writer = std::move(writer_)) {
        gpu_.observe(nullptr);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        writer->finish();
    }
}

}  // namespace psx::golden
