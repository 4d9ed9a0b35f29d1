#pragma once

#include <array>
#include <cstddef>

namespace psx::world {

/// A list of at most `Capacity` items, which needs no heap.
template <class Item, std::size_t Capacity>
class FixedList {
public:
    /// False, and nothing is added, if the list is full.
    constexpr bool push_back(const Item& item) {
        if (size_ == Capacity) {
            return false;
        }
        items_[size_++] = item;
        return true;
    }
    constexpr void clear() { size_ = 0; }

    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr const Item& operator[](std::size_t index) const { return items_[index]; }
    constexpr Item& back() { return items_[size_ - 1]; }
    constexpr const Item* begin() const { return items_.data(); }
    constexpr const Item* end() const { return items_.data() + size_; }

private:
    std::array<Item, Capacity> items_{};
    std::size_t size_ = 0;
};

}  // namespace psx::world
