// The format: "PGPU", a 32-bit version, a 32-bit word for each field of version 1, the rows of VRAM, and a 32-bit word
// for each field that version 2 added. All is little-endian.
#include <psxworld/gpu/snapshot.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <type_traits>

namespace psx::gpu {
namespace {

static_assert(std::endian::native == std::endian::little, "words and rows are copied as they lie in memory");

constexpr std::uint32_t kSnapshotMagic = 0x55504750;  // "PGPU"
constexpr std::uint32_t kSnapshotVersion = 2;
constexpr std::size_t kRowBytes = kVramWidth * sizeof(std::uint16_t);
constexpr std::size_t kVersion1Size = 4 * (2 + 298) + kVramHeight * kRowBytes;
constexpr std::size_t kVersion2Size = kVersion1Size + 4 * (3 + 5 * TextureCache::kEntries + 2 * 7);

/// Calls field(value, its largest value) for the fields that come before VRAM.
void visit_version_1(auto& state, auto& field) {
    field(state.draw.mode.bits, 0x3FFF);
    field(state.draw.window.bits, 0xFFFFF);
    field(state.draw.top_left.bits, 0xFFFFF);
    field(state.draw.bottom_right.bits, 0xFFFFF);
    field(state.draw.offset.bits, 0x3FFFFF);
    field(state.draw.mask.bits, 3);
    field(state.display.enabled, 1);
    field(state.display.dma_direction, 3);
    field(state.display.start, 0x7FFFF);
    field(state.display.horizontal_range, 0xFFFFFF);
    field(state.display.vertical_range, 0xFFFFF);
    field(state.display.mode.bits, 0xFF);
    field(state.display.allow_mode_bit_11, 1);
    field(state.palette.address.bits, 0x7FFF);
    field(state.palette.count, 256);
    for (auto& color : state.palette.colors) {
        field(color, 0xFFFF);
    }
    for (auto& word : state.partial.words) {
        field(word, 0xFFFFFFFF);
    }
    field(state.partial.count, kLongestCommand - 1);
    field(state.partial.in_polyline, 1);
    for (auto* transfer : {&state.upload, &state.download}) {
        field(transfer->area.x, kVramWidth - 1);
        field(transfer->area.y, kVramHeight - 1);
        field(transfer->area.width, kVramWidth);
        field(transfer->area.height, kVramHeight);
        field(transfer->done, kVramWidth * kVramHeight);
    }
    field(state.read_latch, 0xFFFFFFFF);
    field(state.interrupt, 1);
    field(state.odd_field, 1);
}

/// The same for the fields that follow VRAM. A 64-bit field takes two words.
void visit_version_2(auto& state, auto& field) {
    constexpr std::uint64_t kLongestTime = std::uint64_t{1} << 60;
    field(state.partial.first_triangle_drawn, 1);
    field(state.palette.keeps_high, 1);
    field(state.palette.kept_address.bits, 0x7FFF);
    for (auto& entry : state.texture_cache.entries) {
        field(entry.tag, TextureCache::tag_of(kVramWidth - 1, kVramHeight - 1));
        for (auto& halfword : entry.halfwords) {
            field(halfword, 0xFFFF);
        }
    }
    for (auto* ticks : {&state.time.set_up, &state.time.pixels, &state.time.cache_misses, &state.time.palettes,
                        &state.time.transfers, &state.time.miss_count, &state.still_drawing}) {
        field(*ticks, kLongestTime);
    }
}

template <class Field>
using StoredAs = std::conditional_t<std::is_same_v<Field, std::int64_t>, std::uint64_t, std::uint32_t>;

struct FieldWriter {
    std::byte* next;

    template <class Field>
    void operator()(const Field& value, std::uint64_t /*largest*/) {
        const auto stored = static_cast<StoredAs<Field>>(value);
        std::memcpy(next, &stored, sizeof stored);
        next += sizeof stored;
    }
};

struct FieldReader {
    const std::byte* next;
    bool in_range = true;

    template <class Field>
    void operator()(Field& value, std::uint64_t largest) {
        StoredAs<Field> stored = 0;
        std::memcpy(&stored, next, sizeof stored);
        next += sizeof stored;
        in_range = in_range && stored <= largest;
        value = static_cast<Field>(stored);
    }
};

/// Whether fields that are each in range also agree with one another.
bool consistent(const State& state) {
    const Opcode pending = Opcode::of(state.partial.words[0]);
    const int colors = state.palette.count;
    return (colors == 0 || colors == 16 || colors == 256) && state.upload.remaining() >= 0 &&
           state.download.remaining() >= 0 && state.partial.count < pending.length() &&
           (!state.partial.in_polyline || (pending.polyline() && state.partial.count >= 2)) &&
           (!state.partial.first_triangle_drawn || state.partial.has_first_triangle());
}

}  // namespace

std::size_t snapshot_size() { return kVersion2Size; }

std::vector<std::byte> save_snapshot(const Gpu& gpu) {
    std::vector<std::byte> bytes(snapshot_size());
    static_cast<void>(save_snapshot(gpu, bytes));
    return bytes;
}

bool save_snapshot(const Gpu& gpu, std::span<std::byte> bytes) {
    if (bytes.size() < snapshot_size()) {
        return false;
    }
    const State& state = gpu.state();
    FieldWriter write{bytes.data()};
    write(kSnapshotMagic, kSnapshotMagic);
    write(kSnapshotVersion, kSnapshotVersion);
    visit_version_1(state, write);
    for (int y = 0; y < kVramHeight; ++y, write.next += kRowBytes) {
        std::memcpy(write.next, state.vram.row(y).data(), kRowBytes);
    }
    visit_version_2(state, write);
    return true;
}

bool restore_snapshot(Gpu& gpu, std::span<const std::byte> bytes) {
    if (bytes.size() < kVersion1Size) {
        return false;
    }
    FieldReader read{bytes.data()};
    std::uint32_t magic = 0, version = 0;
    read(magic, kSnapshotMagic);
    read(version, kSnapshotVersion);
    if (!read.in_range || magic != kSnapshotMagic || version == 0 || (version == 2 && bytes.size() < kVersion2Size)) {
        return false;
    }
    const auto state = std::make_unique<State>();
    visit_version_1(*state, read);
    for (int y = 0; y < kVramHeight; ++y, read.next += kRowBytes) {
        std::memcpy(state->vram.row(y).data(), read.next, kRowBytes);
    }
    if (version == 2) {
        visit_version_2(*state, read);
    }
    if (!read.in_range || !consistent(*state)) {
        return false;
    }
    gpu.restore(*state);
    return true;
}

}  // namespace psx::gpu
