// The machine's CPU time for a field, beside Mednafen's, on the same discs.
//
//     bench_machine                      the console build's disc, playing the tour
//     bench_machine BIOS PS-EXE...       those programs, each on a disc. Only Mednafen uses the BIOS.
//
// Mednafen cannot be told to stop after so many fields. So it runs for a while and records its sound, whose length says
// how far it got; the machine then runs as far. A short run is subtracted from a long one, which leaves out Mednafen's
// start and the loading of the program.
#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "platform/program/loader.hpp"
#include "platform/runtime/scenario.hpp"
#include "tools/console/disc_image.hpp"
#include "tools/console/emulator.hpp"
#include "tools/console/world_disc.hpp"
#include "tools/game_options/game_options.hpp"
#include "tools/game_options/places.hpp"

namespace psx {
namespace {

/// The SPU's own rate, so that Mednafen has nothing to resample.
constexpr int kSoundRate = 44100, kSoundBytesPerSecond = 4 * kSoundRate;
constexpr double kFieldsPerSecond = 59.8;

struct Run {
    double fields = 0, cpu_seconds = 0;
};

double cpu_seconds(int who) {
    rusage usage{};
    getrusage(who, &usage);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

Run run_mednafen(const std::filesystem::path& disc, const std::filesystem::path& bios, double least_fields) {
    const files::ScratchFolder home;
    const std::filesystem::path sound = home.path() / "sound.wav";
    const auto fields = [&sound] {
        const std::uintmax_t bytes = std::filesystem::exists(sound) ? std::filesystem::file_size(sound) : 0;
        return static_cast<double>(bytes) / kSoundBytesPerSecond * kFieldsPerSecond;
    };
    std::vector<std::string> command = console::emulator_command({.disc = disc}, home.path());
    command.insert(command.end() - 1, {"-psx.bios_na", bios.string(), "-sound", "1", "-sound.driver", "dummy",
                                       "-sound.rate", std::to_string(kSoundRate), "-soundrecord", sound.string()});
    files::ProcessOptions options = console::emulator_environment(home.path());
    options.output = home.path() / "output";
    options.errors = home.path() / "errors";

    const double before = cpu_seconds(RUSAGE_CHILDREN);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    files::Process mednafen(command, options);
    while (fields() < least_fields && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    mednafen.send(SIGTERM);
    mednafen.wait();
    if (fields() < least_fields) {
        throw std::runtime_error("Mednafen did not run: " + files::read_text(options.errors, 1 << 20));
    }
    return {fields(), cpu_seconds(RUSAGE_CHILDREN) - before};
}

/// The CPU seconds from field `first` to field `last`.
double run_machine(const std::filesystem::path& disc, double first, double last) {
    const program::LoadedProgram loaded = program::load_program({.program = disc});
    machine::Machine machine(loaded.program, loaded.options);
    double start = 0;
    for (int field = 0; field < last; ++field) {
        start = field <= first ? cpu_seconds(RUSAGE_SELF) : start;
        if (!machine.run_frame()) {
            throw std::runtime_error("the program stopped");
        }
        machine.take_tty();
    }
    return cpu_seconds(RUSAGE_SELF) - start;
}

void compare(const std::string& name, const std::filesystem::path& disc, const std::filesystem::path& bios,
             double last_field) {
    constexpr double kFieldsToLoad = 400;
    const Run start = run_mednafen(disc, bios, kFieldsToLoad);
    const Run whole = run_mednafen(disc, bios, last_field);
    const double fields = whole.fields - start.fields;
    const double theirs = whole.cpu_seconds - start.cpu_seconds;
    const double ours = run_machine(disc, start.fields, whole.fields);
    fmt::print("{:24} {:6.0f} {:9.3f} {:9.3f} {:7.3f}\n", name, fields, 1000 * ours / fields, 1000 * theirs / fields,
               ours / theirs);
    std::fflush(stdout);
}

void compare_on_tour(const std::filesystem::path& disc) {
    const game::Game game = cli::GameArguments().open();
    const runtime::Scenario tour = runtime::load_scenario(PSXWORLD_TOUR, cli::places());
    console::write_world_disc(disc, game,
                              console::world_program({.mode = ps1::WorldMode::kTime,
                                                      .frames = tour.frames,
                                                      .view = tour.view,
                                                      .tuning = game.data().tuning,
                                                      .start = tour.start},
                                                     tour.pads));
    compare("tour", disc, console::program_path("boot.rom"), 2.0 * tour.frames);
}

void compare_on_program(const std::filesystem::path& disc, const std::filesystem::path& bios,
                        const std::filesystem::path& program) {
    constexpr double kLastField = 1000;
    const std::string settings = "BOOT = cdrom:\\MAIN.EXE;1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFF00\r\n";
    console::write_disc_image(disc,
                              {console::DiscEntry::of("MAIN.EXE", files::read_file(program, program::kMaxProgramBytes)),
                               console::DiscEntry::of("SYSTEM.CNF", {settings.begin(), settings.end()})});
    compare(program.stem().string(), disc, std::filesystem::absolute(bios), kLastField);
}

}  // namespace
}  // namespace psx

int main(int argc, char** argv) {
    try {
        const psx::files::ScratchFolder folder;
        fmt::print("{:24} {:>6} {:>9} {:>9} {:>7}\n", "CPU ms a field", "fields", "psxworld", "Mednafen", "ratio");
        if (argc < 3) {
            psx::compare_on_tour(folder.path() / "tour.cue");
        }
        for (int i = 2; i < argc; ++i) {
            psx::compare_on_program(folder.path() / fmt::format("disc{}.cue", i), argv[1], argv[i]);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
