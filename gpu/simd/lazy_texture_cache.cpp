#include "gpu/simd/lazy_texture_cache.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace psx::gpu::detail {
namespace {

Corners logged_corners(const LoggedPrimitive& primitive) {
    const auto& words = primitive.words;
    return {Vertex::of(words[0], 0, words[3]), Vertex::of(words[1], 0, words[4]), Vertex::of(words[2], 0, words[5])};
}

/// The u and v that a primitive may read, before the texture window. A rectangle's can leave 0..255.
Box texel_range(const LoggedPrimitive& primitive) {
    if (primitive.is_rectangle) {
        const Rectangle rectangle = Rectangle::decode(primitive.words);
        const DrawMode mode = primitive.settings.draw.mode;
        const int left = mode.flip_x() ? (rectangle.corner.u | 1) + 1 - rectangle.width : rectangle.corner.u;
        const int top = mode.flip_y() ? rectangle.corner.v + 1 - rectangle.height : rectangle.corner.v;
        return {left, top, left + rectangle.width, top + rectangle.height};
    }
    const Corners v = logged_corners(primitive);
    return {std::min({v[0].u, v[1].u, v[2].u}), std::min({v[0].v, v[1].v, v[2].v}),
            std::max({v[0].u, v[1].u, v[2].u}) + 1, std::max({v[0].v, v[1].v, v[2].v}) + 1};
}

/// Finds the line that each entry was given last, from primitives that are offered newest first. Soon the newer ones
/// have decided every entry that an older one could use, and the older one's pixels need not be walked.
class LastReads {
public:
    explicit LastReads(TextureDepth depth)
        : columns_(depth == TextureDepth::k4Bit ? 4 : 8), rows_(TextureCache::kEntries / columns_) {}

    void offer(const LoggedPrimitive& primitive) {
        if (all_decided(primitive.source())) {
            return;
        }
        const auto decided_by_newer = decided_;
        const auto note = [&](std::size_t entry, std::uint32_t tag) {
            const std::size_t column = entry & (columns_ - 1);
            const std::uint64_t row_bit = std::uint64_t{1} << (entry >> std::countr_zero(columns_));
            if ((decided_by_newer[column] & row_bit) == 0) {
                tags_[entry] = tag;
                decided_[column] |= row_bit;
            }
        };
        const DrawRegisters& draw = primitive.settings.draw;
        if (primitive.is_rectangle) {
            const RectangleShape shape(Rectangle::decode(primitive.words), draw.offset, draw.mode);
            for_each_line_read(shape, primitive.settings, note);
        } else if (const TriangleShape shape(logged_corners(primitive), draw.offset); !shape.dropped()) {
            for_each_line_read(shape, primitive.settings, note);
        }
    }

    /// TextureCache::kEmpty if no primitive used the entry.
    std::uint32_t tag(std::size_t entry) const { return tags_[entry]; }

private:
    bool all_decided(const Box& source) const {
        const std::uint64_t run = source.height() >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << source.height()) - 1;
        std::uint64_t rows = std::rotl(run, source.top & 63);
        if (rows_ == 32) {
            rows = (rows | rows >> 32) & 0xFFFFFFFF;
        }
        const int first = source.left / TextureCache::kLineWidth;
        const int end = std::min(source.right / TextureCache::kLineWidth, first + static_cast<int>(columns_));
        for (int column = first; column < end; ++column) {
            if ((rows & ~decided_[column & (columns_ - 1)]) != 0) {
                return false;
            }
        }
        return true;
    }

    std::size_t columns_, rows_;
    std::array<std::uint64_t, 8> decided_{};  ///< for each column of entries, a bit for each row
    std::array<std::uint32_t, TextureCache::kEntries> tags_{};
};

}  // namespace

Box LoggedPrimitive::source() const {
    const TextureWindow window = settings.draw.window;
    const DrawMode mode = settings.draw.mode;
    Box texels = texel_range(*this);
    if (window.mask_u() != 0 || texels.left < 0 || texels.right > 256) {
        texels.left = window.u(0);
        texels.right = window.u(255) + 1;
    }
    if (window.mask_v() != 0 || texels.top < 0 || texels.bottom > 256) {
        texels.top = window.v(0);
        texels.bottom = window.v(255) + 1;
    }
    constexpr int kWithinLine = TextureCache::kLineWidth - 1;
    const int shift = texel_shift(mode.depth());
    return {mode.page_x() + (texels.left >> shift & ~kWithinLine), mode.page_y() + texels.top,
            mode.page_x() + ((texels.right - 1) >> shift | kWithinLine) + 1, mode.page_y() + texels.bottom};
}

void LazyTextureCache::adopt(bool enabled) {
    enabled_ = enabled;
    settings_ = DrawSettings::of(state_);
    logged_ = raw_count_ = 0;
    measure_entries();
    maybe_stale_ = !entries_match_vram();
}

void LazyTextureCache::prepare_for_write() {
    settle();
    maybe_stale_ = enabled_;
    entries_used_ = true;
}

bool LazyTextureCache::may_bypass(const Box& target, const Box& source) {
    if (maybe_stale_ && entries_match_vram()) {
        maybe_stale_ = false;
        measure_entries();
    }
    if (!maybe_stale_ && !target.meets(source) && !threatened_by(target)) {
        return true;
    }
    prepare_for_write();
    return false;
}

void LazyTextureCache::begin_rectangles(std::span<const std::uint32_t> words) {
    decode_raw();
    if (words.size() > raw_.size()) {
        decode_rectangles(settings_, words);
        return;
    }
    raw_settings_ = settings_;
    raw_count_ = words.size();
    std::ranges::copy(words, raw_.begin());
}

void LazyTextureCache::decode_rectangles(const DrawSettings& settings, std::span<const std::uint32_t> words) {
    for (; !words.empty(); words = words.subspan(length_of(words[0]))) {
        if (Opcode::of(words[0]).textured()) {
            if (logged_ == log_.size()) {
                settle();
            }
            log_[logged_++] = {settings, true, {words[0], words[1], words[2], words[length_of(words[0]) - 1]}};
        }
    }
}

void LazyTextureCache::decode_raw() {
    decode_rectangles(raw_settings_, std::span(raw_).first(std::exchange(raw_count_, 0)));
}

void LazyTextureCache::make_room(std::size_t count) {
    decode_raw();
    if (logged_ + count > log_.size()) {
        settle();
    }
}

void LazyTextureCache::settle() {
    decode_raw();
    if (logged_ > 0 && enabled_) {
        LastReads reads(settings_.draw.mode.depth());
        for (std::size_t index = logged_; index-- > 0;) {
            reads.offer(log_[index]);
        }
        for (std::size_t entry = 0; entry < TextureCache::kEntries; ++entry) {
            if (reads.tag(entry) != TextureCache::kEmpty) {
                state_.texture_cache.entries[entry] = read_cache_line(state_.vram, reads.tag(entry));
            }
        }
        measure_entries();
    }
    logged_ = measured_ = 0;
}

const Box& LazyTextureCache::footprint() {
    decode_raw();
    for (; measured_ < logged_; ++measured_) {
        footprint_ = footprint_.joined(log_[measured_].source());
    }
    return footprint_;
}

void LazyTextureCache::measure_entries() {
    footprint_ = {};
    measured_ = 0;
    for (const TextureCache::Entry& entry : state_.texture_cache.entries) {
        if (entry.tag != TextureCache::kEmpty) {
            const int x = entry.x() + (entry.x() < settings_.draw.mode.page_x() ? kVramWidth : 0);
            footprint_ = footprint_.joined({x, entry.y(), x + TextureCache::kLineWidth, entry.y() + 1});
        }
    }
    entries_used_ = !footprint_.empty();
}

bool LazyTextureCache::entries_match_vram() const {
    return std::ranges::all_of(state_.texture_cache.entries, [this](const TextureCache::Entry& entry) {
        return entry.tag == TextureCache::kEmpty || entry == read_cache_line(state_.vram, entry.tag);
    });
}

}  // namespace psx::gpu::detail
