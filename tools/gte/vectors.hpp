// Files of GTE test cases: register writes, commands, and the values expected afterwards. docs/gte.md has the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <psxworld/gte/registers.hpp>

namespace psx::gte {

struct VectorStep {
    enum class Kind : std::uint8_t { kWrite, kCommand, kExpect };

    Kind kind = Kind::kWrite;
    Register reg{};                   ///< Unused by kCommand.
    std::uint32_t value = 0;          ///< To write, to run, or to expect.
    std::uint32_t mask = 0xFFFFFFFF;  ///< The bits that kExpect compares.
    std::uint32_t line = 0;
};

/// A case starts with zero written to all 64 registers, and has at least one expectation.
struct VectorCase {
    std::string name;
    std::vector<VectorStep> steps;
};

/// Throws files::InputError.
std::vector<VectorCase> read_vectors(const std::filesystem::path& path);

struct VectorMismatch {
    VectorStep expectation;
    std::uint32_t actual = 0;
};

/// Runs a case on the software GTE.
std::vector<VectorMismatch> run_case(const VectorCase& vector_case);

/// Such as "IR1".
std::string_view register_name(Register reg);

}  // namespace psx::gte
