// One program for all the targets: psxworld_fuzz --target=NAME [--seed-into=DIR] [libFuzzer's arguments]. Without a
// target it lists them. libFuzzer passes over arguments that have two dashes.
#include <fmt/format.h>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

namespace {

psx::fuzz::Target chosen;

std::string_view value_of(std::span<char* const> arguments, std::string_view option) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(option)) {
            return argument.substr(option.size());
        }
    }
    return {};
}

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it so
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::span arguments(*argv, *argc);
    const std::string_view name = value_of(arguments, "--target=");
    for (const psx::fuzz::Target& target : psx::fuzz::targets()) {
        if (target.name == name) {
            chosen = target;
        } else if (name.empty()) {
            fmt::print("{}\n", target.name);
        }
    }
    if (chosen.run == nullptr) {
        fmt::print(stderr, "{}", name.empty() ? "" : "there is no such target\n");
        std::exit(name.empty() ? 0 : 2);
    }
    if (const std::filesystem::path folder = value_of(arguments, "--seed-into="); !folder.empty()) {
        int number = 0;
        for (const psx::kit::Bytes& seed : chosen.seeds()) {
            psx::files::write_file(folder / fmt::format("seed-{}", number++), seed);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    psx::fuzz::accepts(chosen, {data, size});
    return 0;
}
