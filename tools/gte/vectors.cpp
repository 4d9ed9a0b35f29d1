#include "tools/gte/vectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <psxworld/gte/software_gte.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/text.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::gte {
namespace {

constexpr std::uint64_t kLargestVectorFile = std::uint64_t{64} << 20;
constexpr std::uint32_t kCommandBits = 0x1FFFFFF;

Register read_register(golden::WordReader& line) {
    return static_cast<Register>(line.decimal(kRegisterCount - 1, "a register from 0 to 63"));
}

std::uint32_t read_value(golden::WordReader& line) {
    return static_cast<std::uint32_t>(line.hex(0xFFFFFFFF, "a hex value of up to 32 bits"));
}

void parse_directive(golden::WordReader& line, std::vector<VectorCase>& cases) {
    using Kind = VectorStep::Kind;
    const std::string directive = files::lower_case(line.word("a directive"));
    const auto add = [&](VectorStep step) {
        if (cases.empty()) {
            line.fail(fmt::format("\"{}\" comes before the first \"case NAME\"", directive));
        }
        step.line = static_cast<std::uint32_t>(line.line());
        cases.back().steps.push_back(step);
    };

    if (directive == "case") {
        cases.push_back({files::printable(line.word("the case's name")), {}});
    } else if (directive == "op") {
        add({.kind = Kind::kCommand,
             .value = static_cast<std::uint32_t>(line.hex(kCommandBits, "a hex command word of up to 25 bits"))});
    } else if (directive == "write" || directive == "expect") {
        do {
            add({.kind = directive == "write" ? Kind::kWrite : Kind::kExpect,
                 .reg = read_register(line),
                 .value = read_value(line)});
        } while (!line.line_finished());
    } else if (directive == "expect-bits") {
        const Register reg = read_register(line);
        const std::uint32_t mask = read_value(line);
        add({.kind = Kind::kExpect, .reg = reg, .value = read_value(line), .mask = mask});
    } else {
        line.fail(files::in_quotes(directive) + " is not case, write, op, expect or expect-bits");
    }
    line.finish_line();
}

}  // namespace

std::vector<VectorCase> read_vectors(const std::filesystem::path& path) {
    std::vector<VectorCase> cases;
    golden::WordReader lines{golden::ByteSource(path)};
    while (lines.next_line()) {
        if (lines.offset() > kLargestVectorFile) {
            lines.fail(fmt::format("the file is longer than the limit of {} MiB", kLargestVectorFile >> 20));
        }
        parse_directive(lines, cases);
    }
    if (cases.empty()) {
        throw files::InputError(path.string(), "there is no case in it");
    }
    for (const VectorCase& vector_case : cases) {
        if (std::ranges::count(vector_case.steps, VectorStep::Kind::kExpect, &VectorStep::kind) == 0) {
            throw files::InputError(path.string(), "case " + files::in_quotes(vector_case.name),
                                    "it expects nothing, so it could not fail");
        }
    }
    return cases;
}

std::vector<VectorMismatch> run_case(const VectorCase& vector_case) {
    SoftwareGte chip;
    std::vector<VectorMismatch> mismatches;
    for (const VectorStep& step : vector_case.steps) {
        switch (step.kind) {
            case VectorStep::Kind::kWrite:
                chip.write(step.reg, step.value);
                break;
            case VectorStep::Kind::kCommand:
                chip.execute(step.value);
                break;
            case VectorStep::Kind::kExpect:
                if (((chip.read(step.reg) ^ step.value) & step.mask) != 0) {
                    mismatches.push_back({step, chip.read(step.reg)});
                }
                break;
        }
    }
    return mismatches;
}

std::string_view register_name(Register reg) {
    static constexpr std::array<std::string_view, kRegisterCount> kNames{
        "VXY0",   "VZ0",    "VXY1",     "VZ1",      "VXY2",     "VZ2",      "RGBC", "OTZ",  "IR0",    "IR1",
        "IR2",    "IR3",    "SXY0",     "SXY1",     "SXY2",     "SXYP",     "SZ0",  "SZ1",  "SZ2",    "SZ3",
        "RGB0",   "RGB1",   "RGB2",     "RES1",     "MAC0",     "MAC1",     "MAC2", "MAC3", "IRGB",   "ORGB",
        "LZCS",   "LZCR",   "RT11RT12", "RT13RT21", "RT22RT23", "RT31RT32", "RT33", "TRX",  "TRY",    "TRZ",
        "L11L12", "L13L21", "L22L23",   "L31L32",   "L33",      "RBK",      "GBK",  "BBK",  "LR1LR2", "LR3LG1",
        "LG2LG3", "LB1LB2", "LB3",      "RFC",      "GFC",      "BFC",      "OFX",  "OFY",  "H",      "DQA",
        "DQB",    "ZSF3",   "ZSF4",     "FLAG"};
    return kNames.at(number(reg));
}

}  // namespace psx::gte
