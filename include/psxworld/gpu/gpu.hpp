// The PlayStation's GPU, seen through its two ports.
//
//     psx::gpu::Gpu gpu;                       // as after a reset, with VRAM all zero
//     gpu.write_gp0(words);                    // commands, split anywhere
//     gpu.submit(packets::draw_list(scene));   // or an ordering table
//     gpu.vblank();
//     scan_out(gpu, framebuffer);              // scan_out.hpp; or gpu.vram().at(x, y)
//
// There is no timing: every command has finished by the time anything can look. No sequence of words is an error. Only
// construction and copying allocate. A Gpu is for one thread at a time, const calls included; two share nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <psxworld/gpu/observer.hpp>
#include <psxworld/gpu/packets/ordering_table.hpp>
#include <psxworld/gpu/state.hpp>

namespace psx::gpu {

/// Both give the same bits.
enum class Rasterizer : std::uint8_t { kSimd, kReference };

/// The instruction sets that the SIMD rasterizer can use on this CPU, best first: "avx512", "avx2", "sse4", "neon".
/// If there is none, the reference rasterizer draws.
std::vector<std::string> instruction_sets();

/// How the SIMD rasterizer reads a polygon's texels, where the instruction set has gathers. They are quick on some CPUs
/// and slow on others, so by default both ways are timed once for each process.
enum class TexelFetch : std::uint8_t { kMeasured, kLoads, kGathers };

struct Options {
    Rasterizer rasterizer = Rasterizer::kSimd;
    /// One of instruction_sets(). Empty means the one named by the environment variable PSXWORLD_SIMD, or else the
    /// best.
    std::string instruction_set;
    TexelFetch texel_fetch = TexelFetch::kMeasured;
};

/// How the walk of a linked list ended. The packets before a fault have been drawn, each once.
struct ListResult {
    enum class End : std::uint8_t {
        kFinished,
        kCycle,    ///< `link` leads to a packet that was already drawn
        kBadLink,  ///< `link` is not a multiple of 4, or its packet is not wholly inside the list's memory
    };
    End end = End::kFinished;
    std::uint32_t link = packets::kEndOfList;

    constexpr bool ok() const { return end == End::kFinished; }
};

namespace detail {
class Core;
}

class Gpu {
public:
    Gpu();
    /// Throws std::invalid_argument if the instruction set is not one of instruction_sets().
    explicit Gpu(const Options& options);
    /// A copy has the same state and options, and no observer.
    Gpu(const Gpu& other);
    Gpu& operator=(const Gpu& other);
    Gpu(Gpu&& other) noexcept;
    Gpu& operator=(Gpu&& other) noexcept;
    ~Gpu();

    void write_gp0(std::uint32_t word);
    void write_gp0(std::span<const std::uint32_t> words);
    void write_gp1(std::uint32_t word);
    /// GPUREAD.
    std::uint32_t read();
    /// That many reads of GPUREAD.
    void read(std::span<std::uint32_t> words);
    /// GPUSTAT.
    std::uint32_t status() const;

    /// Sends each packet of a linked list to GP0, as DMA does. A link with bit 23 set ends the list.
    ListResult submit(const packets::DrawList& list);

    /// Ends a field. In an interlaced mode, the other field is shown next.
    void vblank();

    /// The references stay valid, but what they show is up to date only until the next write: ask again after one.
    const Vram& vram() const;
    const State& state() const;
    const DrawRegisters& draw_registers() const;
    const DisplayRegisters& display_registers() const;

    /// Goes back to a copy of some GPU's state().
    void restore(const State& snapshot);
    /// As when new: reset, with VRAM all zero. The options and the observer stay.
    void power_on();

    /// The observer must outlive its use. Null stops observing.
    void observe(Observer* observer);

    /// The instruction set in use, or "reference".
    std::string_view instruction_set() const;

private:
    std::unique_ptr<detail::Core> core_;
};

}  // namespace psx::gpu
