#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <functional>

#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "platform/fbdev/screen.hpp"

#include "tests/platform/fbdev/stand_ins.hpp"

namespace psx::test {
namespace {

/// Shows 32 x 8 pixels: red on the left, green on the right.
gpu::Gpu two_colors() {
    gpu::Gpu gpu;
    gpu.write_gp0(std::array<std::uint32_t, 6>{0x020000FF, 0, 0x00080010, 0x0200FF00, 16, 0x00080010});
    for (const std::uint32_t word : gpu::packets::DisplayEnvironment{{{0, 0}, {32, 8}}}.words()) {
        gpu.write_gp1(word);
    }
    return gpu;
}

/// A process that shows a picture, and then does `last_act`.
class Child {
public:
    Child(const fbdev::Options& options, const std::function<void()>& last_act) {
        std::fflush(nullptr);
        id_ = fork();
        if (id_ == 0) {
            setpgid(0, 0);  // A process in an orphaned group could not be stopped.
            const rlimit no_core{};
            setrlimit(RLIMIT_CORE, &no_core);
            for (int number = 1; number < SIGRTMIN; ++number) {
                std::signal(number, SIG_DFL);
            }
            const auto display = fbdev::open(options);
            display->show(two_colors());
            std::raise(SIGSTOP);
            last_act();
            _exit(99);
        }
        REQUIRE(id_ > 0);
        REQUIRE(WIFSTOPPED(wait()));
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ > 0) {
            kill(id_, SIGKILL);
            wait();
        }
    }

    /// Lets it run until it stops or ends, and returns its wait status.
    int resume() {
        kill(id_, SIGCONT);
        return wait();
    }

private:
    int wait() {
        int status = 0;
        waitpid(id_, &status, WUNTRACED);
        id_ = WIFSTOPPED(status) ? id_ : -1;
        return status;
    }

    pid_t id_ = -1;
};

}  // namespace

TEST_CASE("the picture is centered and scaled in every format, and the bytes between rows are left alone") {
    struct Format {
        std::string name;
        std::size_t bytes;
        std::uint32_t black, red, green;
    };
    const Format format = GENERATE(Format{"rgb555", 2, 0, 0x7C00, 0x03E0}, Format{"RGB565", 2, 0, 0xF800, 0x07E0},
                                   Format{"xrgb8888", 4, 0xFF000000, 0xFFFF0000, 0xFF00FF00},
                                   Format{" Xbgr8888 ", 4, 0xFF000000, 0xFF0000FF, 0xFF00FF00});
    const std::size_t padding = GENERATE(0, 1, 7);
    const std::size_t pitch = 100 * format.bytes + padding;
    const StandInScreen screen("100x30:" + format.name + (padding > 0 ? ":" + std::to_string(pitch) : ""), pitch * 30);

    std::string expected(pitch * 30, StandInScreen::kOldByte);
    for (std::size_t y = 0; y < 30; ++y) {
        for (std::size_t x = 0; x < 100; ++x) {
            const bool inside = x >= 2 && x < 98 && y >= 3 && y < 27;
            const std::uint32_t pixel = !inside ? format.black : (x < 50 ? format.red : format.green);
            std::memcpy(&expected[y * pitch + x * format.bytes], &pixel, format.bytes);
        }
    }
    auto display = fbdev::open(screen.options);
    display->show(two_colors());
    CHECK((screen.bytes() == expected));
    display.reset();
    CHECK(screen.as_it_was());
}

TEST_CASE("a screen that cannot be used is refused with the cause, and left as it was") {
    using Case = std::pair<std::string, std::string>;
    const auto [layout, cause] = GENERATE(
        Case{"", "needs a layout"}, Case{"64x48", "is not WIDTHxHEIGHT"}, Case{"64x48:rgb888", "rgb555, rgb565"},
        Case{"64x-1:rgb565", "is not WIDTHxHEIGHT"}, Case{"64x48:rgb565:130:1", "is not WIDTHxHEIGHT"},
        Case{"0x48:rgb565", "must be 1 to 8192"}, Case{"64x9000:rgb565", "must be 1 to 8192"},
        Case{"64x48:rgb565:127", "must be 128 to"}, Case{"64x48:xrgb8888", "its layout needs 12288"});
    const StandInScreen screen(layout);
    CHECK_THROWS_WITH(fbdev::open(screen.options), Catch::Matchers::StartsWith(screen.options.device.string()));
    try {
        fbdev::open(screen.options);
    } catch (const files::InputError& error) {
        CAPTURE(error.what());
        CHECK(contains(error.what(), cause));
    }
    CHECK(screen.as_it_was());
}

TEST_CASE("a missing device, a wrong kind of one and a second display are refused") {
    StandInScreen screen;
    {
        const auto display = fbdev::open(screen.options);
        CHECK_THROWS_AS(fbdev::open(screen.options), std::logic_error);
    }
    screen.options.inputs = {screen.beside(".")};
    CHECK_THROWS_WITH(fbdev::open(screen.options), Catch::Matchers::EndsWith("such as /dev/input/event0"));
    screen.options.device = screen.beside("pipe");
    CHECK_THROWS_WITH(fbdev::open(screen.options), Catch::Matchers::EndsWith("No such file or directory"));
    REQUIRE(mkfifo(screen.options.device.c_str(), 0600) == 0);
    CHECK_THROWS_WITH(fbdev::open(screen.options), Catch::Matchers::EndsWith("it is not a framebuffer"));
}

TEST_CASE("a driver's description gives the layout") {
    fb_var_screeninfo mode{.xres = 800, .yres = 600, .xoffset = 3, .yoffset = 600, .bits_per_pixel = 32};
    mode.red = {0, 8};
    mode.green = {8, 8};
    mode.blue = {16, 8};
    const fb_fix_screeninfo memory{.line_length = 3328};
    CHECK(fbdev::layout_of(mode, memory, "fb") ==
          fbdev::Layout{800, 600, gpu::PixelFormat::kXbgr8888, 3328, 600 * 3328 + 12});
    mode.bits_per_pixel = 24;
    CHECK_THROWS_AS(fbdev::layout_of(mode, memory, "fb"), files::InputError);
    mode.bits_per_pixel = 16;
    mode.red = {11, 5};
    mode.green = {5, 6};
    mode.blue = {0, 5};
    CHECK(fbdev::layout_of(mode, memory, "fb").format == gpu::PixelFormat::kRgb565);
}

TEST_CASE("the console is restored however the process ends or stops") {
    const StandInTerminal terminal;
    StandInScreen screen;
    screen.options.terminal = terminal.descriptor();

    SECTION("by a signal, which still ends it") {
        const int number = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT, SIGPIPE);
        Child child(screen.options, [number] { std::raise(number); });
        CHECK_FALSE(screen.as_it_was());
        CHECK_FALSE(terminal.as_it_was());
        const int status = child.resume();
        CHECK((WIFSIGNALED(status) && WTERMSIG(status) == number));
    }
    SECTION("by being suspended, after which it takes the console again") {
        Child child(screen.options, [] {
            std::raise(SIGTSTP);
            std::raise(SIGSTOP);
            std::raise(SIGTSTP);
        });
        REQUIRE(WIFSTOPPED(child.resume()));
        CHECK(terminal.as_it_was());
        REQUIRE(WIFSTOPPED(child.resume()));
        CHECK_FALSE(terminal.as_it_was());
        REQUIRE(WIFSTOPPED(child.resume()));
    }
    SECTION("by exit()") {
        Child child(screen.options, [] { std::exit(0); });
        CHECK(WIFEXITED(child.resume()));
    }
    SECTION("by closing the display, which drops the keys that it did not read") {
        auto display = fbdev::open(screen.options);
        terminal.type("rm\n");
        display.reset();
        CHECK(terminal.unread() == 0);
    }
    CHECK(screen.as_it_was());
    CHECK(terminal.as_it_was());
}

TEST_CASE("a signal that the program handles or ignores is left to it") {
    const StandInScreen screen;
    const auto old_handler = std::signal(SIGUSR1, SIG_IGN);
    {
        const auto display = fbdev::open(screen.options);
        display->show(two_colors());
        std::raise(SIGUSR1);
        CHECK_FALSE(screen.as_it_was());
    }
    CHECK(std::signal(SIGUSR1, old_handler) == SIG_IGN);
    CHECK(std::signal(SIGUSR2, SIG_DFL) == SIG_DFL);
}

}  // namespace psx::test
