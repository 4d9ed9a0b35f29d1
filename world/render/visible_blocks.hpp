#pragma once

#include <array>
#include <cstddef>

#include <psxworld/world/render/projection.hpp>

namespace psx::world {

struct VisibleBlock {
    /// Of its corner from that of View::origin.
    gte::ShortVector offset;
    /// Of its middle, at sea level.
    std::int32_t depth;
    Square square;
    /// Part of it may be curved or on the rim.
    bool bends;
};

/// Nearest first, so that a full pool drops the farthest.
class VisibleBlocks {
public:
    /// When it is full, the farthest makes way.
    void add(const VisibleBlock& block);
    const VisibleBlock* begin() const { return blocks_.data(); }
    const VisibleBlock* end() const { return blocks_.data() + size_; }

private:
    std::array<VisibleBlock, 64> blocks_;
    std::size_t size_ = 0;
};

/// The loaded squares that can have something in the view, however high it is.
VisibleBlocks visible_blocks(const View& view, const Projection& projection);

}  // namespace psx::world
