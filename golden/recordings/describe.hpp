// Commands in words, one line each.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/registers.hpp>

namespace psx::golden {

/// `command` need not be whole. Coordinates are as sent, before the drawing offset.
std::string describe_gp0(std::span<const std::uint32_t> command);
std::string describe_gp1(std::uint32_t word);
std::string describe_step(const Step& step);

/// In hex, the first dozen or so.
std::string describe_words(std::span<const std::uint32_t> words);

/// Those of the settings that bear on the command. Empty if none does.
std::string describe_settings(std::span<const std::uint32_t> command, const gpu::DrawRegisters& registers);

}  // namespace psx::golden
