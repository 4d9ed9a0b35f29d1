#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <psxworld/platform/files/input_error.hpp>

namespace psx::fbdev {

/// An open device.
class Descriptor {
public:
    /// `group` is the one whose members may usually open it.
    Descriptor(const std::filesystem::path& path, int flags, const std::string& group)
        : number_(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)) {
        if (number_ < 0) {
            const int error = errno;
            const std::string advice = error == EACCES ? " (is your user in the group " + group + "?)" : "";
            throw files::InputError(path.string(), std::string("cannot open it: ") + std::strerror(error) + advice);
        }
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number_); }

    int number() const { return number_; }

private:
    int number_;
};

}  // namespace psx::fbdev
