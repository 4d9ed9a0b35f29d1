// A small, deterministic PlayStation around the software GTE and GPU. It has no I/O, no sound and no Sony BIOS.
//
//     psx::machine::Machine machine(psx::machine::read_executable(bytes));
//     machine.set_pad(0, {.buttons = psx::machine::button::kCross});
//     machine.run_frame();                      // up to the next vertical blank
//     std::cout << machine.take_tty();
//     scan_out(machine.gpu(), framebuffer);     // <psxworld/gpu/scan_out.hpp>
//     psx::machine::Machine snapshot = machine;
//
// The same program and pads give the same frames on every host. No program can make a call fail: a program that exits,
// crashes or needs a missing device stops, and stop() says why. docs/running-programs.md says what is modeled.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <psxworld/gpu/gpu.hpp>

namespace psx::machine {

/// The version of the cycle model. A program's frames can depend on how long its instructions, devices and kernel calls
/// take, so golden files record this number, and any change to those times raises it.
inline constexpr int kTimingVersion = 1;
inline constexpr std::uint32_t kClocksPerSecond = 33'868'800;
inline constexpr std::uint32_t kRamBytes = 2 << 20;
inline constexpr std::uint32_t kBiosBytes = 512 << 10;

/// A program, disc or BIOS that cannot be loaded. what() gives the cause.
class LoadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The data track of a CD.
class Disc {
public:
    static constexpr std::size_t kSectorBytes = 2048;

    struct Sector {
        /// File, channel, submode and coding. The default marks plain data.
        std::array<std::uint8_t, 4> subheader{0, 0, 8, 0};
        /// kSectorBytes of data, and then the rest of a Form 2 sector or the error codes of a Form 1 sector.
        std::array<std::uint8_t, 2328> data{};
    };

    virtual ~Disc() = default;
    virtual std::uint32_t sector_count() const = 0;
    /// `number` is below sector_count(); the ISO 9660 volume descriptor is sector 16. An exception passes through to
    /// the caller of the Machine, which must not be run any further.
    virtual Sector read(std::uint32_t number) const = 0;
};

/// What is put into RAM, and the registers that it starts with.
struct Program {
    struct Section {
        std::uint32_t address = 0;
        std::vector<std::uint8_t> bytes;
    };
    /// The settings of a disc's SYSTEM.CNF.
    struct DiscBoot {
        std::string file;
        std::string argument;
        std::uint32_t threads = 4;
        std::uint32_t events = 16;
    };

    std::vector<Section> sections;
    std::uint32_t entry = 0;
    std::uint32_t global_pointer = 0;
    /// Zero asks for the usual 801FFF00h.
    std::uint32_t stack_pointer = 0;
    /// A range that is filled with zeros.
    std::uint32_t bss_address = 0, bss_bytes = 0;
    /// Present if the program is the one that a disc boots.
    std::optional<DiscBoot> disc_boot;
};

/// Reads a PS-EXE. Throws LoadError.
Program read_executable(std::span<const std::uint8_t> file);
/// Reads the program that the disc's SYSTEM.CNF names, or else its PSX.EXE. Throws LoadError.
Program read_boot_program(const Disc& disc);

/// The bits of Pad::buttons, in the order in which a pad sends them.
namespace button {
inline constexpr std::uint16_t kSelect = 0x1, kL3 = 0x2, kR3 = 0x4, kStart = 0x8;
inline constexpr std::uint16_t kUp = 0x10, kRight = 0x20, kDown = 0x40, kLeft = 0x80;
inline constexpr std::uint16_t kL2 = 0x100, kR2 = 0x200, kL1 = 0x400, kR1 = 0x800;
inline constexpr std::uint16_t kTriangle = 0x1000, kCircle = 0x2000, kCross = 0x4000, kSquare = 0x8000;
}  // namespace button

struct Pad {
    /// A set bit is a held button.
    std::uint16_t buttons = 0;
    /// Only an analog controller sends these. 0 is the center, and right and down are positive.
    std::int8_t left_x = 0, left_y = 0, right_x = 0, right_y = 0;
};

enum class Controller : std::uint8_t { kNone, kDigital, kAnalog };
enum class Region : std::uint8_t { kNtsc, kPal };

struct Options {
    /// The video mode that the program finds at its start, and the region that the CD drive reports.
    Region region = Region::kNtsc;
    std::array<Controller, 2> controllers{Controller::kDigital, Controller::kNone};
    /// Null leaves the drive empty. Copies of the machine share the disc.
    std::shared_ptr<const Disc> disc;
    /// A ROM of kBiosBytes to run in place of the built-in kernel, or empty.
    std::vector<std::uint8_t> bios;
    /// The GPU stays busy for as long as a console's would. Otherwise drawing takes no time.
    bool timed_gpu = false;
    /// Jumps over loops that only wait. That changes nothing but the host's time, and FrameLoad needs it.
    bool skip_idle_loops = true;
    /// Remembers which instruction last stored to each word of RAM, for Machine::writer_of.
    bool trace_stores = false;
    gpu::Options gpu;
};

struct CpuRegisters {
    std::array<std::uint32_t, 32> r{};
    std::uint32_t pc = 0, hi = 0, lo = 0;

    bool operator==(const CpuRegisters&) const = default;
};

/// Why a program runs no further.
struct Stop {
    enum class Kind : std::uint8_t {
        kExit,         ///< it ended by itself
        kCrash,        ///< an exception that it did not handle, or a fault in a kernel call
        kUnsupported,  ///< it needs something that this machine lacks
    };
    Kind kind = Kind::kExit;
    int exit_code = 0;
    /// Such as "a load from the misaligned address 80010001". Empty for an exit.
    std::string cause;
    /// `pc` is the instruction at fault, or the call of the kernel.
    CpuRegisters registers;
};

/// How the last frame's time was spent, in CPU clocks.
struct FrameLoad {
    std::uint32_t clocks = 0;
    /// The time outside idle loops.
    std::uint32_t cpu_clocks = 0;
    /// Zero without Options::timed_gpu.
    std::uint32_t gpu_clocks = 0;
    /// At the vertical blank the CPU was not waiting, or the GPU was still drawing.
    bool busy_at_blank = false;
    /// The program sent something to the GPU or printed something.
    bool had_output = false;
};

namespace detail {
struct Console;
}

/// For one thread at a time. Two machines share nothing that changes.
class Machine {
public:
    /// Throws LoadError if the program does not lie in RAM or the BIOS has the wrong size.
    explicit Machine(const Program& program, const Options& options = {});
    /// A copy is a snapshot: it runs on exactly as the original does. Its GPU has no observer.
    Machine(const Machine& other);
    Machine& operator=(const Machine& other);
    Machine(Machine&& other) noexcept;
    Machine& operator=(Machine&& other) noexcept;
    ~Machine();

    /// Holds the pad in port 0 or 1 like this until the next call. Throws std::out_of_range for another port.
    void set_pad(int port, const Pad& pad);

    /// Runs to the next vertical blank, and returns whether the program can go on. If the program stops, or has
    /// stopped before, the frame ends there. Every call ends with one Gpu::vblank().
    bool run_frame();

    const std::optional<Stop>& stop() const;
    /// What the program has printed since the last call, without carriage returns.
    std::string take_tty();
    /// What the program has done since the last call that a console would bear but that is likely a mistake.
    std::vector<std::string> take_warnings();

    /// For observing and looking. The program does not expect anybody else to write to the GPU.
    gpu::Gpu& gpu();
    const gpu::Gpu& gpu() const;
    std::span<std::uint8_t, kRamBytes> ram();
    std::span<const std::uint8_t, kRamBytes> ram() const;
    CpuRegisters registers() const;
    /// CPU clocks since power-on.
    std::uint64_t clock() const;
    const FrameLoad& frame_load() const;

    /// The instruction that last stored to this word of RAM. Nothing if no instruction has, or without
    /// Options::trace_stores. It may be called from an observer of the GPU.
    std::optional<std::uint32_t> writer_of(std::uint32_t address) const;
    /// The instruction that last reached a device or called the kernel. For an observer of the GPU, that is the one
    /// that sent the command or started its DMA.
    std::uint32_t last_device_access() const;

private:
    std::unique_ptr<detail::Console> console_;
};

}  // namespace psx::machine
