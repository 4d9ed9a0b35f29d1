#include <psxworld/tools/gte/vectors.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <psxworld/gte/software_gte.hpp>
#include <psxworld/platform/files/file_io.hpp>
#include <psxworld/platform/files/input_error.hpp>

namespace psx::gte {
namespace {

constexpr std::uint64_t kLargestVectorFile = std::uint64_t{64} << 20;
constexpr std::uint32_t kCommandBits = 0x1FFFFFF;

/// One line, taken a word at a time.
class VectorLine {
public:
    VectorLine(std::string_view text, std::uint32_t number, const std::string& file)
        : rest_(text), number_(number), file_(file) {
        skip_blanks();
    }

    bool finished() const { return rest_.empty() || rest_.front() == '#'; }

    std::string_view word(std::string_view what) {
        if (finished()) {
            fail(fmt::format("the line ends where {} should be", what));
        }
        const std::string_view result = rest_.substr(0, rest_.find_first_of(kBlanks));
        rest_.remove_prefix(result.size());
        skip_blanks();
        return result;
    }

    Register reg() { return static_cast<Register>(integer(10, kRegisterCount - 1, "a register from 0 to 63")); }
    std::uint32_t value() { return integer(16, 0xFFFFFFFF, "a hex value of up to 32 bits"); }
    std::uint32_t command() { return integer(16, kCommandBits, "a hex command word of up to 25 bits"); }
    std::uint32_t number() const { return number_; }

    [[noreturn]] void fail(const std::string& cause) const {
        throw files::InputError(file_, fmt::format("line {}", number_), cause);
    }

    /// Short, and safe to print.
    static std::string quoted(std::string_view word) {
        std::string text(word.substr(0, 40));
        std::ranges::replace_if(
            text, [](char c) { return c < ' ' || c > '~'; }, '?');
        return '"' + text + '"';
    }

private:
    static constexpr std::string_view kBlanks = " \t\r";

    void skip_blanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(kBlanks), rest_.size())); }

    std::uint32_t integer(int base, std::uint32_t most, std::string_view what) {
        const std::string_view text = word(what);
        const bool prefixed = base == 16 && (text.starts_with("0x") || text.starts_with("0X"));
        const char* end = text.data() + text.size();
        std::uint32_t result = 0;
        const auto [stop, error] = std::from_chars(text.data() + (prefixed ? 2 : 0), end, result, base);
        if (error != std::errc{} || stop != end || result > most) {
            fail(fmt::format("{} is not {}", quoted(text), what));
        }
        return result;
    }

    std::string_view rest_;
    std::uint32_t number_;
    const std::string& file_;
};

void parse_directive(VectorLine& line, std::vector<VectorCase>& cases) {
    using Kind = VectorStep::Kind;
    std::string directive(line.word("a directive"));
    std::ranges::transform(directive, directive.begin(), [](unsigned char c) { return std::tolower(c); });
    const auto add = [&](VectorStep step) {
        if (cases.empty()) {
            line.fail(fmt::format("\"{}\" comes before the first \"case NAME\"", directive));
        }
        step.line = line.number();
        cases.back().steps.push_back(step);
    };

    if (directive == "case") {
        cases.push_back({std::string(line.word("the case's name")), {}});
    } else if (directive == "op") {
        add({.kind = Kind::kCommand, .value = line.command()});
    } else if (directive == "write" || directive == "expect") {
        do {
            add({.kind = directive == "write" ? Kind::kWrite : Kind::kExpect,
                 .reg = line.reg(),
                 .value = line.value()});
        } while (!line.finished());
    } else if (directive == "expect-bits") {
        const Register reg = line.reg();
        const std::uint32_t mask = line.value();
        add({.kind = Kind::kExpect, .reg = reg, .value = line.value(), .mask = mask});
    } else {
        line.fail(VectorLine::quoted(directive) + " is not case, write, op, expect or expect-bits");
    }
    if (!line.finished()) {
        line.fail(fmt::format("{} is one word too many for \"{}\"", VectorLine::quoted(line.word("")), directive));
    }
}

}  // namespace

std::vector<VectorCase> parse_vectors(std::string_view text, const std::string& file) {
    std::vector<VectorCase> cases;
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
        VectorLine line(text.substr(0, length), number, file);
        text.remove_prefix(std::min(length + (text.substr(length).starts_with("\r\n") ? 2 : 1), text.size()));
        if (!line.finished()) {
            parse_directive(line, cases);
        }
    }
    if (cases.empty()) {
        throw files::InputError(file, "there is no case in it");
    }
    for (const VectorCase& vector_case : cases) {
        if (std::ranges::count(vector_case.steps, VectorStep::Kind::kExpect, &VectorStep::kind) == 0) {
            throw files::InputError(file, "case " + VectorLine::quoted(vector_case.name),
                                    "it expects nothing, so it could not fail");
        }
    }
    return cases;
}

std::vector<VectorCase> read_vectors(const std::filesystem::path& path) {
    return parse_vectors(files::read_text(path, kLargestVectorFile), path.string());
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
