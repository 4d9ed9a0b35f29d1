// What the command decoder asks of a rasterizer: everything that writes to VRAM.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <psxworld/gpu/state.hpp>

namespace psx::gpu::detail {

/// A backend works on the State that it was made with. It may put work off until finish().
class Backend {
public:
    virtual ~Backend() = default;

    /// Each runs the whole command that `words` begins with, and as many whole commands of the same kind after it as
    /// it likes, and returns how many words that was. They also update the draw mode and the caches.
    virtual std::size_t draw_polygons(std::span<const std::uint32_t> words) = 0;
    virtual std::size_t draw_rectangles(std::span<const std::uint32_t> words) = 0;

    virtual void draw_line(const Line& line) = 0;
    virtual void fill(const Fill& fill) = 0;
    virtual void copy(const Copy& copy) = 0;
    /// Writes `count` pixels of an upload, from the first that is not done. They are packed two to a word.
    virtual void upload(const TransferProgress& progress, const std::uint32_t* words, int count) = 0;

    virtual void empty_texture_cache() = 0;
    /// Called after any change to the registers or the field that the backend did not make itself. Of the draw mode,
    /// only the bit that allows drawing to the display counts.
    virtual void settings_changed() = 0;
    /// Brings VRAM and the palette cache up to date.
    virtual void finish() = 0;
    /// Called after finish(), to bring the texture cache up to date as well.
    virtual void finish_texture_cache() = 0;
    /// Called after finish(), when the whole State has been replaced or this backend takes over from another.
    virtual void state_replaced(bool use_texture_cache) = 0;
};

}  // namespace psx::gpu::detail
