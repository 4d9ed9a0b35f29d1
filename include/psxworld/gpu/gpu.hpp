// The PlayStation's GPU, seen through its two ports.
//
//     psx::gpu::Gpu gpu;                       // as after a reset, with VRAM all zero
//     gpu.write_gp0(words);                    // commands, split anywhere
//     gpu.submit(packets::draw_list(scene));   // or an ordering table
//     gpu.vblank();
//     scan_out(gpu, framebuffer);              // scan_out.hpp; or gpu.vram().at(x, y)
//
// Every command has finished by the time anything can look; count_time() tells how long a console would have taken. No
// sequence of words is an error. Only construction and copying allocate. A Gpu is for one thread at a time, const calls
// included, and two of them share nothing.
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

/// The instruction sets that the SIMD rasterizer can use on this CPU, best first: "avx512", "avx2", "sse4", "neon",
/// "wasm". If there is none, the reference rasterizer draws.
std::vector<std::string> instruction_sets();

/// How the SIMD rasterizer reads a polygon's texels, where the instruction set has gathers. They are quick on some CPUs
/// and slow on others, so by default both ways are timed once for each process.
enum class TexelFetch : std::uint8_t { kMeasured, kLoads, kGathers };

struct Options {
    Rasterizer rasterizer = Rasterizer::kSimd;
    /// One of instruction_sets(). Empty means the one named by the environment variable PSXWORLD_SIMD, or else the
    /// best. Letter case does not matter.
    std::string instruction_set;
    TexelFetch texel_fetch = TexelFetch::kMeasured;
    /// If false, texels always come straight from VRAM, as in most emulators, and are never stale.
    bool texture_cache = true;
    /// See Gpu::count_time.
    bool count_time = false;
};

/// Where the video signal is, for a caller that keeps time.
struct Beam {
    int line = 0;           ///< counted from the start of the field
    bool blanking = false;  ///< in the vertical blank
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
    Gpu(Gpu&& other) noexcept;
    /// Takes the other's options and, as restore() does, its state. References to this GPU's VRAM stay valid, and its
    /// observer stays.
    Gpu& operator=(const Gpu& other);
    /// The same, except that the other's observer, if it has one, moves here.
    Gpu& operator=(Gpu&& other) noexcept;
    ~Gpu();

    void write_gp0(std::uint32_t word);
    void write_gp0(std::span<const std::uint32_t> words);
    void write_gp1(std::uint32_t word);
    /// GPUREAD.
    std::uint32_t read();
    /// That many reads of GPUREAD.
    void read(std::span<std::uint32_t> words);
    /// GPUSTAT. Bit 31 shows the field in the modes with 480 lines, and is otherwise clear.
    std::uint32_t status() const;
    /// GPUSTAT at a moment of the field. In the other modes bit 31 changes with each line; in the blank it is clear.
    std::uint32_t status(Beam beam) const;

    /// Sends each packet of a linked list to GP0, as DMA does. A link with bit 23 set ends the list. Memory of
    /// exactly 2 or 8 MiB is taken for a console's RAM, which repeats up to 8 MiB and ignores a link's low two bits.
    ListResult submit(const packets::DrawList& list);
    /// For callers that walk a list themselves: write_gp0, with the packet's address for observers and recordings.
    void write_packet(std::uint32_t link, std::span<const std::uint32_t> words);

    /// Names the commands that follow, until the next label; see packets/label.hpp. Returns false, having sent nothing,
    /// in the middle of a command or if the text is longer than packets::kLongestLabel.
    bool label(std::string_view text);

    /// Ends a field. In an interlaced mode, the other field is shown next.
    void vblank();
    /// In an interlaced mode, says which field is being shown, for a caller that knows better than the count of blanks.
    void set_odd_field(bool odd);

    /// Starts or stops adding to time(). Counting follows every texel's address, so it slows drawing down.
    void count_time(bool on);
    /// What the commands so far would have taken on a console, while time was counted. A transfer counts in full as
    /// soon as its header has arrived.
    DrawTime time() const;
    /// Says that the console's GPU would have finished by now, so that the next triangle's set-up cannot hide behind
    /// the last command's drawing. A vertical blank does this too.
    void go_idle();

    /// Changes Options::texture_cache. Turning the cache off empties it.
    void use_texture_cache(bool on);

    /// The references stay valid, but what they show is up to date only until the next write: ask again after one.
    const Vram& vram() const;
    const State& state() const;
    const DrawRegisters& draw_registers() const;
    const DisplayRegisters& display_registers() const;
    /// Unlike state(), these two never have to bring the caches up to date.
    const TransferProgress& download() const;
    bool odd_field() const;

    /// Goes back to a copy of some GPU's state(). snapshot.hpp turns a state into bytes and back.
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
