#pragma once

#include <cstdint>

#include <psxworld/gte/software_gte.hpp>

namespace psx::gte::detail {

/// Runs any command, step by step as the hardware does, with every overflow check.
void execute_plainly(RegisterFile& registers, std::uint32_t word);

}  // namespace psx::gte::detail
