// A file for the framebuffer and a pseudo-terminal for the console. No test opens a real device.
#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "platform/fbdev/fbdev.hpp"
#include "platform/files/file_io.hpp"

namespace psx::test {

class StandInScreen {
public:
    static constexpr char kOldByte = 0x5A;

    explicit StandInScreen(std::string layout = "64x48:rgb565:131", std::size_t size = 131 * 48)
        : options{.device = folder_ / "fb", .layout = std::move(layout), .terminal = -1} {
        files::write_file(options.device, std::string(size, kOldByte));
    }

    std::string bytes() const {
        const files::Bytes bytes = files::read_file(options.device, 1 << 24);
        return {bytes.begin(), bytes.end()};
    }
    bool as_it_was() const { return bytes().find_first_not_of(kOldByte) == std::string::npos; }
    std::filesystem::path beside(const std::string& name) const { return folder_ / name; }

private:
    TempDir folder_;

public:
    fbdev::Options options;
};

class StandInTerminal {
public:
    StandInTerminal() : keys_(posix_openpt(O_RDWR | O_NOCTTY)) {
        REQUIRE((keys_ >= 0 && grantpt(keys_) == 0 && unlockpt(keys_) == 0));
        terminal_ = ::open(ptsname(keys_), O_RDWR | O_NOCTTY);
        REQUIRE(terminal_ >= 0);
        first_settings_ = settings();
    }
    StandInTerminal(const StandInTerminal&) = delete;
    StandInTerminal& operator=(const StandInTerminal&) = delete;
    ~StandInTerminal() {
        close(terminal_);
        close(keys_);
    }

    int descriptor() const { return terminal_; }
    bool as_it_was() const { return settings() == first_settings_; }

    /// Returns once the bytes can be read.
    void type(std::string_view bytes) const {
        REQUIRE(write(keys_, bytes.data(), bytes.size()) == std::ssize(bytes));
        pollfd request{terminal_, POLLIN, 0};
        REQUIRE(poll(&request, 1, 60000) == 1);
    }

    int unread() const {
        int count = -1;
        ioctl(terminal_, FIONREAD, &count);
        return count;
    }

private:
    std::string settings() const {
        termios now{};
        tcgetattr(terminal_, &now);
        return std::to_string(now.c_iflag) + " " + std::to_string(now.c_lflag) + " " +
               std::string(std::begin(now.c_cc), std::end(now.c_cc));
    }

    int keys_;
    int terminal_ = -1;
    std::string first_settings_;
};

}  // namespace psx::test
