// Times our GTE and a peer: a library, loaded by path, that exports the five register calls of <psxworld/c/gte.h>.
//
//     bench_gte [PEER.so] --benchmark_min_time=20
//
// A shared machine changes speed for seconds at a time, so the libraries take turns and each keeps its best pass.
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <limits>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <psxworld/c/gte.h>
#include <psxworld/gte/gte.hpp>
#include <psxworld/gte/matrix.hpp>
#include <psxworld/gte/registers.hpp>

namespace psx::gte {
namespace {

using enum Register;

constexpr int kTriangles = 4096;

class Library {
public:
    explicit Library(const std::filesystem::path& path)
        : handle_(dlopen(absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL)) {
        if (handle_ == nullptr) {
            throw std::runtime_error(dlerror());
        }
        write_ = find<decltype(psx_gte_write)>("psx_gte_write");
        read_ = find<decltype(psx_gte_read)>("psx_gte_read");
        execute_ = find<decltype(psx_gte_execute)>("psx_gte_execute");
        chip_ = {find<decltype(psx_gte_create)>("psx_gte_create")(),
                 find<decltype(psx_gte_destroy)>("psx_gte_destroy")};
    }

    void write(Register reg, std::uint32_t value) const { write_(chip_.get(), number(reg), value); }
    std::uint32_t read(Register reg) const { return read_(chip_.get(), number(reg)); }
    void execute(std::uint32_t word) const { execute_(chip_.get(), word); }

    template <std::size_t Count>
    void write_from(Register first, const std::array<std::uint32_t, Count>& values, unsigned count = Count) const {
        for (unsigned i = 0; i < count; ++i) {
            write(first + i, values[i]);
        }
    }

private:
    template <class Function>
    Function* find(const char* symbol) const {
        void* address = dlsym(handle_, symbol);
        if (address == nullptr) {
            throw std::runtime_error(dlerror());
        }
        return reinterpret_cast<Function*>(address);
    }

    void* handle_;
    decltype(psx_gte_write)* write_ = nullptr;
    decltype(psx_gte_read)* read_ = nullptr;
    decltype(psx_gte_execute)* execute_ = nullptr;
    std::shared_ptr<psx_gte> chip_;
};

/// The words of V0, V1 and V2.
using Triangle = std::array<std::uint32_t, 6>;

struct Workload {
    const char* name;
    std::uint32_t word;
    unsigned inputs;  ///< How many of a Triangle's words it takes.
    Register result;  ///< The first of the three that a program reads.
};

constexpr std::array kWorkloads{
    Workload{"RTPS", command_word(Opcode::kRtps), 2, kSxy0}, Workload{"RTPT", command_word(Opcode::kRtpt), 6, kSxy0},
    Workload{"NCDT", command_word(Opcode::kNcdt, Shift::kFraction, Limit::kPositive), 6, kRgb0},
    Workload{"MVMVA", mvmva_word(MatrixOperand::kRotation, VectorOperand::kV0, OffsetOperand::kTranslation), 2, kMac1}};

/// Points of a model in front of the camera, which serve as normals too.
std::vector<Triangle> make_triangles() {
    std::mt19937 random(1);
    const auto coordinate = [&random] { return static_cast<std::int16_t>(random() % 4600 - 2300); };
    std::vector<Triangle> triangles(kTriangles);
    for (Triangle& triangle : triangles) {
        std::array<ShortVector, 3> points;
        for (ShortVector& point : points) {
            point = {coordinate(), coordinate(), coordinate()};
        }
        triangle = std::bit_cast<Triangle>(points);
    }
    return triangles;
}

void set_scene(const Library& library) {
    const auto words = [](const Matrix& matrix) { return std::bit_cast<std::array<std::uint32_t, 5>>(matrix); };
    for (unsigned reg = 0; reg < kRegisterCount; ++reg) {
        library.write(kVxy0 + reg, 0);
    }
    library.write_from(kRt11Rt12, words(rot_matrix({Angle(100), Angle(200), Angle(300)})));
    library.write_from<3>(kTrx, {50, 120, 6000});
    library.write_from(kL11L12, words(rot_matrix({Angle(700), Angle(40), Angle(2500)})));
    library.write_from<3>(kRbk, {640, 640, 800});
    library.write_from(kLr1Lr2, words({{{{4000, 900, 300}, {3800, 1000, 500}, {3000, 1500, 900}}}}));
    library.write_from<3>(kRfc, {2000, 2400, 3200});
    library.write_from<5>(kOfx, {160 << 16, 120 << 16, 320, 0xEF9E, 0x1400000});
    library.write(kRgbc, 0x30A09080);
    library.write(kIr0, 1200);
}

/// Of all 64 registers after each command.
std::uint64_t digest(const Library& library, const Workload& workload, const std::vector<Triangle>& triangles) {
    std::uint64_t hash = 0;
    set_scene(library);
    for (const Triangle& triangle : triangles) {
        library.write_from(kVxy0, triangle);
        library.execute(workload.word);
        for (unsigned reg = 0; reg < kRegisterCount; ++reg) {
            hash = (std::rotl(hash, 5) ^ library.read(kVxy0 + reg)) * 0x100000001B3;
        }
    }
    return hash;
}

double thread_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

/// The best nanoseconds for one command: alone, and in a stream that writes new inputs and reads the results.
struct Timing {
    double alone = std::numeric_limits<double>::infinity();
    double stream = std::numeric_limits<double>::infinity();
};

void time_pass(const Library& library, const Workload& workload, const std::vector<Triangle>& triangles, Timing& best) {
    set_scene(library);
    const double start = thread_nanoseconds();
    for (const Triangle& triangle : triangles) {
        library.write_from(kVxy0, triangle, workload.inputs);
        library.execute(workload.word);
        for (unsigned i = 0; i < 3; ++i) {
            library.read(workload.result + i);
        }
    }
    const double middle = thread_nanoseconds();
    for (int i = 0; i < kTriangles; ++i) {
        library.execute(workload.word);
    }
    const double end = thread_nanoseconds();
    best.stream = std::min(best.stream, (middle - start) / kTriangles);
    best.alone = std::min(best.alone, (end - middle) / kTriangles);
}

/// `libraries` is ours, and the peer if there is one.
void compare(benchmark::State& state, const std::vector<Library>& libraries, const Workload& workload) {
    const std::vector<Triangle> triangles = make_triangles();
    if (digest(libraries.front(), workload, triangles) != digest(libraries.back(), workload, triangles)) {
        state.SkipWithError("the peer's registers differ from ours");
    }
    std::vector<Timing> best(libraries.size());
    while (state.KeepRunning()) {
        for (std::size_t i = 0; i < libraries.size(); ++i) {
            time_pass(libraries[i], workload, triangles, best[i]);
        }
    }
    state.counters["alone_ns"] = best.front().alone;
    state.counters["stream_ns"] = best.front().stream;
    if (libraries.size() > 1) {
        state.counters["alone_speed_up"] = best.back().alone / best.front().alone;
        state.counters["stream_speed_up"] = best.back().stream / best.front().stream;
    }
}

/// The typed interface on 64 points at a time: one call for the array, against RTPS for each point.
void compare_array(benchmark::State& state) {
    const std::vector<Triangle> triangles = make_triangles();
    std::vector<ShortVector> points(64);
    std::ranges::transform(std::span(triangles).first(points.size()), points.begin(), [](const Triangle& triangle) {
        return std::bit_cast<std::array<ShortVector, 3>>(triangle)[0];
    });
    std::vector<Projected> results(points.size());
    Gte gte;
    gte.set_rotation(rot_matrix({Angle(100), Angle(200), Angle(300)}));
    gte.set_translation({50, 120, 6000});
    const auto nanoseconds_for_a_point = [&](auto project) {
        const double start = thread_nanoseconds();
        for (int pass = 0; pass < kTriangles / 64; ++pass) {
            project();
            benchmark::DoNotOptimize(results.data());
        }
        return (thread_nanoseconds() - start) / kTriangles;
    };
    double singly = std::numeric_limits<double>::infinity(), together = singly;
    while (state.KeepRunning()) {
        singly = std::min(singly, nanoseconds_for_a_point([&] {
                              std::ranges::transform(points, results.begin(), [&](const ShortVector& point) {
                                  return Projected{gte.rtps(point), gte.depth(), gte.factor(), gte.flags()};
                              });
                          }));
        together = std::min(together, nanoseconds_for_a_point([&] { gte.rtps_all(points, results.data()); }));
    }
    state.counters["array_ns"] = together;
    state.counters["times_rtps"] = singly / together;
}

}  // namespace
}  // namespace psx::gte

int main(int argc, char** argv) {
    try {
        benchmark::Initialize(&argc, argv);
        if (argc > 2) {
            throw std::runtime_error("usage: bench_gte [PEER.so] [--benchmark_...]");
        }
        std::vector<psx::gte::Library> libraries{psx::gte::Library(PSXWORLD_GTE_PLUGIN)};
        if (argc == 2) {
            libraries.emplace_back(argv[1]);
        }
        for (const psx::gte::Workload& workload : psx::gte::kWorkloads) {
            benchmark::RegisterBenchmark(workload.name, psx::gte::compare, libraries, workload);
        }
        benchmark::RegisterBenchmark("rtps_all", psx::gte::compare_array);
        benchmark::RunSpecifiedBenchmarks();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
