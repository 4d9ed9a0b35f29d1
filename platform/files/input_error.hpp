#pragma once

#include <stdexcept>
#include <string>

namespace psx::files {

/// A file that cannot be used. The psxworld command prints it and exits with status 2.
class InputError : public std::runtime_error {
public:
    /// `place` is such as "line 3" or "section 15, offset 0x40".
    InputError(const std::string& file, const std::string& place, const std::string& cause)
        : std::runtime_error(file + ": " + place + ": " + cause) {}
    InputError(const std::string& file, const std::string& cause) : std::runtime_error(file + ": " + cause) {}
};

}  // namespace psx::files
