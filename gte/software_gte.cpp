// One handler for each opcode: a shortcut where the CPU has one, in front of the plain datapath.
#include <psxworld/gte/software_gte.hpp>

#include <utility>

#include "gte/datapath.hpp"

#ifdef __SSE2__
#include "gte/shortcuts.hpp"
#endif

namespace psx::gte::detail {
namespace {

[[gnu::noinline]] void run_any(RegisterFile& registers, std::uint32_t word) {
    Datapath(registers, word).run(static_cast<Opcode>(word & 63));
}

/// For commands so short that choosing among the opcodes again would be most of their time.
template <Opcode Op>
[[gnu::flatten]] void run_known(RegisterFile& registers, std::uint32_t word) {
    Datapath(registers, word).run(Op);
}

#ifdef __SSE2__
template <bool (Shortcuts::*Shortcut)(), CommandHandler Otherwise = run_any>
[[gnu::flatten, gnu::noinline, gnu::aligned(64)]] void run_shortcut(RegisterFile& registers, std::uint32_t word) {
    if (!(Shortcuts(registers, word).*Shortcut)()) {
        Otherwise(registers, word);
    }
}

/// `Modes` is bits 13..19 of the word.
template <std::uint32_t Modes>
constexpr CommandHandler mvmva_handler() {
    constexpr CommandHandler kDecoding = run_shortcut<&Shortcuts::multiply_and_add>;
    if constexpr (MatrixOperand{Modes >> 4 & 3} == MatrixOperand::kGarbage ||
                  OffsetOperand{Modes & 3} == OffsetOperand::kFarColor) {
        return run_any;
    } else if constexpr (shifts(Modes << 13)) {
        return run_shortcut<&Shortcuts::multiply_and_add_plainly<Modes << 13>, kDecoding>;
    } else {
        return kDecoding;
    }
}

constexpr auto kMvmvaHandlers = []<std::uint32_t... Modes>(std::integer_sequence<std::uint32_t, Modes...>) {
    return std::array{mvmva_handler<Modes>()...};
}
(std::make_integer_sequence<std::uint32_t, 128>());
#endif

}  // namespace

constinit const std::array<CommandHandler, 64 + 128> kCommandHandlers = [] {
    std::array<CommandHandler, 64 + 128> handlers{};
    handlers.fill(run_any);
    const auto handler = [&handlers](Opcode opcode) -> CommandHandler& { return handlers[static_cast<int>(opcode)]; };
    handler(Opcode::kNclip) = run_known<Opcode::kNclip>;
    handler(Opcode::kAvsz3) = run_known<Opcode::kAvsz3>;
    handler(Opcode::kAvsz4) = run_known<Opcode::kAvsz4>;
#ifdef __SSE2__
    std::ranges::copy(kMvmvaHandlers, &handlers[handler_index(command_word(Opcode::kMvmva, Shift::kNone))]);
    handler(Opcode::kRtps) = run_shortcut<&Shortcuts::project_one>;
    handler(Opcode::kRtpt) = run_shortcut<&Shortcuts::project_three>;
    handler(Opcode::kNcs) = run_shortcut<&Shortcuts::light_normals<1, Finish::kLightOnly>>;
    handler(Opcode::kNct) = run_shortcut<&Shortcuts::light_normals<3, Finish::kLightOnly>>;
    handler(Opcode::kNccs) = run_shortcut<&Shortcuts::light_normals<1, Finish::kTinted>>;
    handler(Opcode::kNcct) = run_shortcut<&Shortcuts::light_normals<3, Finish::kTinted>>;
    handler(Opcode::kNcds) = run_shortcut<&Shortcuts::light_normals<1, Finish::kTintedAndFaded>>;
    handler(Opcode::kNcdt) = run_shortcut<&Shortcuts::light_normals<3, Finish::kTintedAndFaded>>;
#endif
    return handlers;
}();

}  // namespace psx::gte::detail

namespace psx::gte {

void SoftwareGte::execute_reference(std::uint32_t word) {
    clocks_ += counts_clocks_ ? clocks_of(word) : 0;
    detail::run_any(registers_, word);
}

}  // namespace psx::gte
