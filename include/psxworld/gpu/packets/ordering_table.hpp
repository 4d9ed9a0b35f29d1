// The GPU has no depth buffer. Packets are linked into the slots of an ordering table, and drawn from the last slot to
// the first; within a slot, the last one linked is drawn first.
//
// A scene is a struct of your own that begins with the table and goes on with every pool that is linked into it:
//
//     struct Scene {
//         OrderingTable<1024> table;
//         Pool<GouraudTriangle, 500> triangles;
//         MixedPool<64> extras;
//     };
//     scene.table.clear();
//     scene.triangles.clear();
//     scene.triangles.add(scene.table, depth, triangle);
//     const DrawList list = draw_list(scene);
//
// A link is 24 bits. On the console it is the packet's address, for DMA to follow. Anywhere else it is the packet's
// distance in bytes from the start of the table, which is why the table comes first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>

namespace psx::gpu::packets {

/// The link of the last packet.
inline constexpr std::uint32_t kEndOfList = 0xFFFFFF;

/// One or more whole GP0 commands.
template <class T>
concept Commands = std::is_trivially_copyable_v<T> && alignof(T) == 4 && sizeof(T) <= 255 * 4;

/// The words of any commands, to write to GP0 without a table.
template <Commands T>
constexpr std::array<std::uint32_t, sizeof(T) / 4> words_of(const T& commands) {
    return std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(commands);
}

/// Commands behind the word that DMA reads first: their length in its top byte, and the link to the next packet.
template <Commands T>
struct Packet {
    std::uint32_t tag = 0;
    T commands;
};

template <std::size_t Slots>
class OrderingTable {
public:
    static_assert(Slots > 0);
    static constexpr std::size_t kSlots = Slots;

    /// Empties every slot. Needed before the first use too.
    void clear() {
        const std::uint32_t first = link_to(slots_.data());
        slots_[0] = kEndOfList;
#pragma GCC unroll 8
        for (std::uint32_t slot = 1; slot < Slots; ++slot) {
            slots_[slot] = first + 4 * (slot - 1);
        }
    }

    /// The slot must be less than Slots; the pools check that for you. A packet can be linked only once between clears.
    template <class T>
    void link(std::size_t slot, Packet<T>& packet) {
        packet.tag = slots_[slot] | std::uint32_t{sizeof(T) / 4} << 24;
        slots_[slot] = link_to(&packet);
    }

    /// The link at which drawing starts.
    std::uint32_t first_link() const { return link_to(&slots_[Slots - 1]); }

    /// The link that leads to a packet of this table's scene.
    std::uint32_t link_to(const void* packet) const {
        auto address = reinterpret_cast<std::uintptr_t>(packet);
#ifndef PSXWORLD_CONSOLE
        address -= reinterpret_cast<std::uintptr_t>(this);
#endif
        return static_cast<std::uint32_t>(address & 0xFFFFFF);
    }

    /// Each slot is a packet with no commands. On the console, DMA channel 6 can do the work of clear() on these.
    std::span<std::uint32_t, Slots> slots() { return slots_; }

private:
    std::array<std::uint32_t, Slots> slots_{};
};

/// Room for a fixed number of packets of one kind. What does not fit, or names no slot of the table, is dropped.
template <Commands T, std::size_t Capacity>
class Pool {
public:
    static constexpr std::size_t kCapacity = Capacity;

    void clear() { used_ = 0; }
    std::size_t size() const { return used_ / sizeof(Packet<T>); }
    bool full() const { return used_ == sizeof storage_; }

    /// Links a copy. Returns that copy, or null if it was dropped.
    template <std::size_t Slots>
    T* add(OrderingTable<Slots>& table, std::size_t slot, const T& commands) {
        if (full() || slot >= Slots) {
            return nullptr;
        }
        auto* packet = new (&storage_[used_]) Packet<T>{0, commands};
        table.link(slot, *packet);
        used_ += sizeof(Packet<T>);
        return &packet->commands;
    }

    /// For building in place: that many packets, or as many as are left. They hold anything: fill in every field of
    /// each, and link it with OrderingTable::link().
    std::span<Packet<T>> take(std::size_t count) {
        count = std::min(count, Capacity - size());
        auto* first = reinterpret_cast<Packet<T>*>(storage_.data() + used_);
        used_ += static_cast<std::uint32_t>(count * sizeof(Packet<T>));
        return {first, count};
    }

private:
    std::uint32_t used_ = 0;  // In bytes, which spares a multiplication for each packet.
    alignas(4) std::array<std::byte, Capacity * sizeof(Packet<T>)> storage_{};
};

/// Room for packets of any kinds. Each takes one word more than its commands.
template <std::size_t Words>
class MixedPool {
public:
    void clear() { used_ = 0; }
    std::size_t words_used() const { return used_ / 4; }

    /// Links a copy. Returns that copy, or null if it does not fit or names no slot of the table.
    template <std::size_t Slots, Commands T>
    T* add(OrderingTable<Slots>& table, std::size_t slot, const T& commands) {
        if (used_ + sizeof(Packet<T>) > sizeof storage_ || slot >= Slots) {
            return nullptr;
        }
        auto* packet = new (&storage_[used_]) Packet<T>{0, commands};
        table.link(slot, *packet);
        used_ += sizeof(Packet<T>);
        return &packet->commands;
    }

private:
    std::uint32_t used_ = 0;
    alignas(4) std::array<std::byte, Words * 4> storage_{};
};

/// A finished scene, as DMA or the software GPU's list walker takes it.
struct DrawList {
    std::span<const std::uint32_t> memory;
    /// On the console an address; anywhere else a byte offset into `memory`, as every link is.
    std::uint32_t first_link = kEndOfList;
};

/// `scene.table` must be the scene's first member. Call this again after any change to the scene.
template <class Scene>
DrawList draw_list(const Scene& scene) {
    static_assert(offsetof(Scene, table) == 0, "links count from the table, so it must come first");
    static_assert(sizeof(Scene) <= 1 << 23, "bit 23 of a link ends the list");
    const auto* words = reinterpret_cast<const std::uint32_t*>(&scene);
    // Packets are written as fields and read as words, so the compiler must finish the one before the other begins.
    asm volatile("" : "+r"(words) : : "memory");
    return {{words, sizeof(Scene) / 4}, scene.table.first_link()};
}

}  // namespace psx::gpu::packets
