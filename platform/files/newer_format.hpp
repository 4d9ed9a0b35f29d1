#pragma once

#include <cstdint>
#include <string>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::files {

/// A file that a later release wrote. It is not damaged, so it must not be replaced as a damaged file may be.
class NewerFormat : public InputError {
public:
    NewerFormat(const std::string& file, const std::string& place, std::uint64_t version)
        : InputError(file, place, "version " + std::to_string(version) + " needs a newer psxworld") {}
};

}  // namespace psx::files
