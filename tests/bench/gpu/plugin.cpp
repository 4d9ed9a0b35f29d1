#include "tests/bench/gpu/plugin.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <utility>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"

namespace psx::bench {
namespace {

constexpr std::uint64_t kLargestPlugin = 256 << 20;
constexpr int kVramWords = 1024 * 512 / 2;

template <class Function>
void find_call(void* library, const std::filesystem::path& path, const char* name, Function*& call) {
    call = reinterpret_cast<Function*>(dlsym(library, name));
    if (call == nullptr) {
        throw files::InputError(path.string(), name, "a PSEmu Pro GPU plugin must have this call");
    }
}

}  // namespace

Plugin::Plugin(std::string name, const std::filesystem::path& path)
    : name_(std::move(name)), file_(memfd_create("plugin", MFD_CLOEXEC)) {
    const files::Bytes bytes = files::read_file(path, kLargestPlugin);
    if (::write(file_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
        throw files::InputError(path.string(), "loading", "it could not be copied into memory");
    }
    library_ = dlopen(("/proc/self/fd/" + std::to_string(file_)).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library_ == nullptr) {
        throw files::InputError(path.string(), "loading", dlerror());
    }
    long (*init)() = nullptr;
    find_call(library_, path, "GPUinit", init);
    find_call(library_, path, "GPUshutdown", shutdown_);
    find_call(library_, path, "GPUwriteStatus", write_status_);
    find_call(library_, path, "GPUwriteDataMem", write_data_);
    find_call(library_, path, "GPUreadDataMem", read_data_);
    if (init() != 0) {
        throw files::InputError(path.string(), "GPUinit", "it failed");
    }
    // P.E.Op.S. never dithers unless this is set, which would spare it work that the others do.
    if (auto* use_dither = static_cast<int*>(dlsym(library_, "iUseDither"))) {
        *use_dither = 1;
    }
}

Plugin::~Plugin() {
    shutdown_();
    dlclose(library_);
    close(file_);
}

void Plugin::write(const std::vector<std::uint32_t>& words) const {
    if (!words.empty()) {
        write_data_(words.data(), static_cast<int>(words.size()));
    }
}

void Plugin::draw(const Frame& frame) const {
    static const std::vector<std::uint32_t> kReadTwoPixels{0xC0000000, 0, 0x00010002};
    for (const Burst& burst : frame) {
        write(burst.gp0);
        for (const std::uint32_t word : burst.gp1) {
            write_status_(word);
        }
    }
    std::uint32_t pixels = 0;
    write(kReadTwoPixels);
    read_data_(&pixels, 1);
}

void Plugin::clear() const {
    write_status_(0);
    for (const std::uint32_t corner : {0x00000000, 0x00000200, 0x01000000, 0x01000200}) {
        write({0x02000000, corner, 0x01000200});
    }
}

std::uint32_t Plugin::vram_crc() const {
    std::vector<std::uint32_t> words(kVramWords);
    write({0xC0000000, 0, 0x02000400});
    read_data_(words.data(), kVramWords);
    return static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(words.data()), 4 * kVramWords));
}

}  // namespace psx::bench
