// The boot ROM: it loads the program that the disc's SYSTEM.CNF names, and offers it no services.
#include <algorithm>

#include "platform/ps1/directory.hpp"
#include "platform/ps1/host_link.hpp"

extern "C" void psx_flush_cache();

namespace psx::ps1 {
namespace {

/// From a line such as `BOOT = cdrom:\NAME.EXE;1`.
std::string_view boot_name(std::string_view configuration) {
    const auto* first = std::ranges::find(configuration, ':');
    first = std::find_if(first, configuration.end(), [](char c) { return c != ':' && c != '\\'; });
    return {first, std::find_if(first, configuration.end(), [](char c) { return c == ';' || c <= ' '; })};
}

DiscFile find_program(CdDrive& drive) {
    const RootDirectory root(drive);
    const std::optional<DiscFile> configuration = root.find("SYSTEM.CNF");
    if (!configuration) {
        fail("the disc has no SYSTEM.CNF");
    }
    std::array<std::uint8_t, 256> text;
    const std::size_t length = std::min<std::size_t>(configuration->size, text.size());
    drive.read(configuration->position, {text.data(), length});
    const std::optional<DiscFile> program = root.find(boot_name({reinterpret_cast<const char*>(text.data()), length}));
    if (!program) {
        fail("the disc lacks the program that its SYSTEM.CNF names");
    }
    return *program;
}

}  // namespace

/// Called by rom_start.S.
extern "C" [[noreturn, gnu::used]] void psx_boot_disc() {
    constexpr std::uint32_t kFirstFree = 0x80010000, kEndOfRam = 0x80200000;
    CdDrive drive;
    const DiscFile program = find_program(drive);
    ExecutableHeader header;
    drive.read(program.position, {reinterpret_cast<std::uint8_t*>(&header), sizeof header});
    if (header.magic != ExecutableHeader::kMagic || header.load_address < kFirstFree ||
        header.load_address > kEndOfRam || header.body_bytes > kEndOfRam - header.load_address) {
        fail("the disc's program is not a PS-EXE that fits in memory");
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the file says where it goes
    drive.read(program.position + kSectorBytes,
               {reinterpret_cast<std::uint8_t*>(header.load_address), header.body_bytes});
    psx_flush_cache();
    asm volatile("move $sp, %0\nmove $gp, %1\njr %2"
                 :
                 : "r"(header.stack_pointer != 0 ? header.stack_pointer : kEndOfRam - 16), "r"(header.global_pointer),
                   "r"(header.entry)
                 : "memory");
    __builtin_unreachable();
}

}  // namespace psx::ps1
