// The loaders of programs, and the machine itself.
#include <algorithm>
#include <array>
#include <cstring>

#include <psxworld/machine/machine.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/program/loader.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/machine/assembly.hpp"

namespace psx::fuzz {
namespace {

constexpr std::uint32_t kFuzzedCodeAddress = 0x80010000;

kit::Bytes bytes_of_words(std::span<const std::uint32_t> words) {
    kit::Bytes bytes(words.size_bytes());
    std::memcpy(bytes.data(), words.data(), bytes.size());
    return bytes;
}

/// The input is sector 16 and those after it.
class InputDisc final : public machine::Disc {
public:
    static constexpr std::uint32_t kFirstSector = 16;

    explicit InputDisc(Input input) : input_(input) {}

    std::uint32_t sector_count() const override {
        return kFirstSector + 1 + static_cast<std::uint32_t>(input_.size() / kSectorBytes);
    }

    Sector read(std::uint32_t number) const override {
        require(number < sector_count(), "only sectors of the disc are read");
        Sector sector;
        if (number >= kFirstSector) {
            const Input rest = input_.subspan((number - kFirstSector) * kSectorBytes);
            std::ranges::copy(rest.first(std::min(rest.size(), kSectorBytes)), sector.data.begin());
        }
        return sector;
    }

private:
    Input input_;
};

kit::Bytes smallest_executable() {
    kit::Bytes file = bytes_of_words(
        std::array<std::uint32_t, 8>{0x582D5350, 0x45584520, 0, 0, kFuzzedCodeAddress, 0, kFuzzedCodeAddress, 8});
    file.resize(2048 + 8);
    return file;
}

/// A header, one segment, and two instructions.
kit::Bytes smallest_elf() {
    return bytes_of_words(std::array<std::uint32_t, 23>{0x464C457F,
                                                        0x00010101,
                                                        0,
                                                        0,
                                                        0x00080002,
                                                        1,
                                                        kFuzzedCodeAddress,
                                                        52,
                                                        0,
                                                        0,
                                                        0x00200034,
                                                        0x00280001,
                                                        0,
                                                        1,
                                                        84,
                                                        kFuzzedCodeAddress,
                                                        kFuzzedCodeAddress,
                                                        8,
                                                        8,
                                                        5,
                                                        4,
                                                        0x1000FFFF,
                                                        0});
}

void load_program_file(Input input) {
    const program::LoadedProgram loaded = program::parse_program("input", {input.begin(), input.end()});
    loaded.symbols.describe(loaded.program.entry);
    machine::Machine(loaded.program).run_frame();
}

void boot_disc(Input input) {
    const auto disc = std::make_shared<InputDisc>(input);
    try {
        machine::Machine(machine::read_boot_program(*disc), {.disc = disc}).run_frame();
    } catch (const machine::LoadError& error) {
        throw files::InputError("input", error.what());
    }
}

Seeds boot_disc_seeds() {
    kit::Bytes image(3 * machine::Disc::kSectorBytes);
    const auto put_record = [&image](std::size_t at, std::uint8_t sector, std::uint8_t flags, std::string_view name) {
        image[at] = static_cast<std::uint8_t>(33 + name.size());
        image[at + 2] = sector;
        image[at + 11] = flags != 0 ? 8 : 16;
        image[at + 25] = flags;
        image[at + 32] = static_cast<std::uint8_t>(name.size());
        std::ranges::copy(name, &image[at + 33]);
        return at + image[at];
    };
    std::ranges::copy(std::string_view("\1CD001"), image.begin());
    put_record(156, 17, 2, ".");
    put_record(put_record(2048, 18, 0, "SYSTEM.CNF;1"), 19, 0, "A.EXE;1");
    std::ranges::copy(std::string_view("BOOT = cdrom:\\A.EXE;1 x\nTCB = 4\nEVENT = 10\nSTACK = 801FFF00\n"),
                      &image[4096]);
    const kit::Bytes executable = smallest_executable();
    image.insert(image.end(), executable.begin(), executable.end());
    return {image};
}

/// The input is code. Whatever it does, skipping its idle loops must change nothing.
void run_code(Input input) {
    static const kit::Bytes disc_image = boot_disc_seeds().front();
    const machine::Program program = {
        {{kFuzzedCodeAddress, {input.begin(), input.begin() + std::min<std::ptrdiff_t>(std::ssize(input), 1 << 16)}}},
        kFuzzedCodeAddress};
    machine::Options options = {.disc = std::make_shared<InputDisc>(disc_image), .timed_gpu = input.size() % 2 != 0};
    machine::Machine skipping(program, options);
    options.skip_idle_loops = false;
    machine::Machine full(program, options);
    for (int frame = 0; frame < 2; ++frame) {
        require(skipping.run_frame() == full.run_frame(), "both runs stop together");
    }
    require(skipping.registers() == full.registers() && skipping.clock() == full.clock() &&
                std::memcmp(skipping.ram().data(), full.ram().data(), machine::kRamBytes) == 0,
            "skipping idle loops changes nothing");
}

/// Programs that write to each device, and that make each call of the kernel.
Seeds code_seeds() {
    using Op = test::Assembly::Primary;
    Seeds seeds;
    const auto add = [&seeds](test::Assembly& program) {
        seeds.push_back(bytes_of_words(program.call_kernel(0xA0, 0x06).code));
    };
    for (const std::uint32_t vector : {0xA0, 0xB0, 0xC0}) {
        for (std::uint32_t first = 0; first < (vector == 0xC0 ? 0x10U : 0x60U); first += 8) {
            test::Assembly program;
            for (std::uint32_t number = first + 8; number-- > first;) {
                program.call_kernel(vector, number, {kFuzzedCodeAddress + 0x400, kFuzzedCodeAddress + 0x440, 4, 8});
            }
            add(program);
        }
    }
    for (std::uint32_t channel = 0x1F8010A0; channel <= 0x1F8010E0; channel += 16) {
        add(test::Assembly()
                .store(0x1F8010F0, 0x8888888)
                .store(channel, kFuzzedCodeAddress)
                .store(channel + 4, 0x10010)
                .store(channel + 8, 0x11000201));
    }
    test::Assembly timers, pad, drive;
    add(timers.store(0x1F801074, 0x7FF).set(4, 2).word(0x0C).store(0x1F801108, 900).store(0x1F801104, 0x15B).spin());
    add(pad.store(0x1F80104E, 0x88, Op::kSh).store(0x1F80104A, 0x1003, Op::kSh).store(0x1F801040, 1, Op::kSb).spin());
    add(drive.store(0x1F801802, 0x80, Op::kSb).store(0x1F801801, 0x0E, Op::kSb).spin());
    return seeds;
}

}  // namespace

std::vector<Target> machine_targets() {
    return {{"program", load_program_file,
             [] {
                 return Seeds{smallest_executable(), smallest_elf()};
             }},
            {"boot", boot_disc, boot_disc_seeds},
            {"machine", run_code, code_seeds}};
}

}  // namespace psx::fuzz
