// Times our GPU beside any PSEmu Pro plugins. docs/speed.md describes the method.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <limits>
#include <span>
#include <stdexcept>

#include "tests/bench/gpu/plugin.hpp"

namespace psx::bench {
namespace {

constexpr std::string_view kUsage =
    R"(usage: bench_gpu [--peer PLUGIN]... [--earlier PLUGIN] [--simd SET]... [--seconds N] [--ours PLUGIN] WORKLOAD...

  WORKLOAD          a recording (.gpu, .psxgpu) whose first frame is set-up, or "modes", which is built in
  --peer PLUGIN     another PSEmu Pro GPU plugin to time
  --earlier PLUGIN  an earlier libpsxworld_psemu.so, as a peer for each instruction set
  --simd SET        also time ours with this instruction set: avx512, avx2, sse4 or neon
  --seconds N       how long to go on (60)
  --ours PLUGIN     libpsxworld_psemu.so (this build's)
)";

struct Arguments {
    std::filesystem::path ours = PSXWORLD_GPU_PLUGIN, earlier;
    std::vector<std::filesystem::path> peers;
    std::vector<std::string> instruction_sets, workloads;
    unsigned seconds = 60;
};

Arguments parse(std::span<char*> words) {
    Arguments arguments;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string word = words[index];
        if (!word.starts_with("-")) {
            arguments.workloads.push_back(word);
            continue;
        }
        if (++index == words.size()) {
            throw std::invalid_argument(std::string(kUsage));
        }
        const std::string_view value = words[index];
        if (word == "--peer") {
            arguments.peers.emplace_back(value);
        } else if (word == "--simd") {
            arguments.instruction_sets.emplace_back(value);
        } else if (word == "--earlier") {
            arguments.earlier = value;
        } else if (word == "--ours") {
            arguments.ours = value;
        } else if (const auto read = std::from_chars(value.begin(), value.end(), arguments.seconds);
                   word != "--seconds" || read.ec != std::errc() || read.ptr != value.end()) {
            throw std::invalid_argument(fmt::format("cannot use {} {}\n{}", word, value, kUsage));
        }
    }
    if (arguments.workloads.empty()) {
        throw std::invalid_argument(std::string(kUsage));
    }
    return arguments;
}

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// Of one plugin on one workload.
struct Result {
    /// The least that each frame has taken.
    std::vector<double> milliseconds;
    /// After the first pass.
    std::uint32_t crc = 0;

    double per_frame() const {
        double sum = 0;
        for (const double frame : milliseconds) {
            sum += frame;
        }
        return sum / static_cast<double>(milliseconds.size());
    }
};

void take_turn(const Plugin& plugin, const Workload& workload, Result& result) {
    const bool first_turn = result.milliseconds.empty();
    result.milliseconds.resize(workload.frames.size(), std::numeric_limits<double>::infinity());
    plugin.clear();
    plugin.draw(workload.set_up);
    // A short workload is repeated, so that caches are warm for some of its passes.
    for (std::size_t drawn = 0; drawn < 24; drawn += workload.frames.size()) {
        for (std::size_t frame = 0; frame < workload.frames.size(); ++frame) {
            const double start = thread_milliseconds();
            plugin.draw(workload.frames[frame]);
            result.milliseconds[frame] = std::min(result.milliseconds[frame], thread_milliseconds() - start);
        }
        if (first_turn && drawn == 0) {
            result.crc = plugin.vram_crc();
        }
    }
}

class Race {
public:
    explicit Race(const Arguments& arguments) {
        for (const std::string& name : arguments.workloads) {
            workloads_.push_back(name == "modes" ? modes_workload() : load_workload(name));
        }
        load_for_each_set("psxworld", arguments.ours, arguments.instruction_sets);
        ours_ = plugins_.size();
        if (!arguments.earlier.empty()) {
            load_for_each_set("earlier", arguments.earlier, arguments.instruction_sets);
        }
        for (const std::filesystem::path& peer : arguments.peers) {
            plugins_.emplace_back(peer.stem().string(), peer);
        }
        results_.assign(plugins_.size(), std::vector<Result>(workloads_.size()));
    }

    /// Everyone takes turns at everything, so a slow spell of the machine falls on all alike. Whoever goes
    /// first brings the workload into the caches for the others, so that place goes round too.
    void run(std::chrono::seconds length) {
        const auto end = std::chrono::steady_clock::now() + length;
        do {
            for (std::size_t workload = 0; workload < workloads_.size(); ++workload) {
                for (std::size_t turn = 0; turn < plugins_.size(); ++turn) {
                    const std::size_t plugin = (rounds_ + turn) % plugins_.size();
                    take_turn(plugins_[plugin], workloads_[workload], results_[plugin][workload]);
                }
            }
            ++rounds_;
        } while (std::chrono::steady_clock::now() < end);
    }

    void report() const {
        print_heading("CRC-32 of VRAM", "");
        for (std::size_t plugin = 0; plugin < plugins_.size(); ++plugin) {
            print_row(plugin,
                      [&](std::size_t workload) { return fmt::format("{:08x}", results_[plugin][workload].crc); });
            fmt::print("\n");
        }
        print_heading(fmt::format("ms a frame, {} rounds", rounds_), "");
        for (std::size_t plugin = 0; plugin < plugins_.size(); ++plugin) {
            print_row(plugin, [&](std::size_t workload) {
                return fmt::format("{:.4f}", results_[plugin][workload].per_frame());
            });
            fmt::print("\n");
        }
        for (std::size_t peer = ours_; peer < plugins_.size(); ++peer) {
            print_heading("times " + plugins_[peer].name(), "geom. mean");
            for (std::size_t plugin = 0; plugin < ours_; ++plugin) {
                print_ratios(plugin, peer);
            }
        }
    }

private:
    /// Once as it chooses for itself, and then once for each named instruction set.
    void load_for_each_set(const std::string& name, const std::filesystem::path& path,
                           const std::vector<std::string>& instruction_sets) {
        plugins_.emplace_back(name, path);
        for (const std::string& set : instruction_sets) {
            setenv("PSXWORLD_SIMD", set.c_str(), 1);
            plugins_.emplace_back(fmt::format("{} {}", name, set), path);
        }
        unsetenv("PSXWORLD_SIMD");
    }

    void print_heading(std::string_view title, std::string_view last) const {
        fmt::print("\n{:26}", title);
        for (const Workload& workload : workloads_) {
            fmt::print(" {:>10}",
                       workload.name.substr(workload.name.size() - std::min<std::size_t>(workload.name.size(), 10)));
        }
        fmt::print("{}{}\n", last.empty() ? "" : " ", last);
    }

    template <class Cell>
    void print_row(std::size_t plugin, Cell cell) const {
        fmt::print("  {:24}", plugins_[plugin].name());
        for (std::size_t workload = 0; workload < workloads_.size(); ++workload) {
            fmt::print(" {:>10}", cell(workload));
        }
    }

    /// Rounded down.
    void print_ratios(std::size_t plugin, std::size_t peer) const {
        const auto text = [](double ratio) { return fmt::format("{:.2f}", std::floor(ratio * 100) / 100); };
        double logarithms = 0;
        print_row(plugin, [&](std::size_t workload) {
            const double ratio = results_[peer][workload].per_frame() / results_[plugin][workload].per_frame();
            logarithms += std::log(ratio);
            return text(ratio);
        });
        fmt::print(" {:>10}\n", text(std::exp(logarithms / static_cast<double>(workloads_.size()))));
    }

    std::vector<Workload> workloads_;
    std::deque<Plugin> plugins_;  ///< ours first
    std::size_t ours_ = 0;
    std::vector<std::vector<Result>> results_;  ///< by plugin, then by workload
    int rounds_ = 0;
};

}  // namespace
}  // namespace psx::bench

int main(int count, char** words) {
    try {
        const psx::bench::Arguments arguments = psx::bench::parse(std::span(words, count).subspan(1));
        psx::bench::Race race(arguments);
        race.run(std::chrono::seconds(arguments.seconds));
        race.report();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
