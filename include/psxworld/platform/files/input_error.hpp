#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace psx::files {

/// A file that cannot be used. The psxworld command prints it and exits with status 2.
class InputError : public std::runtime_error {
public:
    /// `place` is such as "line 3" or "section 15, offset 0x40".
    InputError(const std::string& file, const std::string& place, const std::string& cause)
        : std::runtime_error(file + ": " + (place.empty() ? "" : place + ": ") + cause),
          file_size_(file.size()),
          place_size_(place.size()) {}
    InputError(const std::string& file, const std::string& cause) : InputError(file, "", cause) {}

    std::string file() const { return part(0, file_size_); }
    std::string place() const { return part(file_size_ + 2, place_size_); }
    std::string cause() const {
        return part(file_size_ + 2 + (place_size_ == 0 ? 0 : place_size_ + 2), std::string::npos);
    }

private:
    std::string part(std::size_t start, std::size_t size) const {
        const std::string_view message = what();
        return start < message.size() ? std::string(message.substr(start, size)) : "";
    }

    std::size_t file_size_;
    std::size_t place_size_;
};

}  // namespace psx::files
