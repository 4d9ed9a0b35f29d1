#include "platform/game/overlay.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/sha1.h>
#include <nettle/version.h>
#include <algorithm>

#include "platform/game/disc_world.hpp"
#include "platform/game/program_tables.hpp"

namespace psx::game {
namespace {

std::string sha1_of(world::Bytes bytes) {
    sha1_ctx context;
    sha1_init(&context);
    sha1_update(&context, bytes.size(), bytes.data());
    std::array<std::uint8_t, SHA1_DIGEST_SIZE> digest{};
#if NETTLE_VERSION_MAJOR >= 4
    sha1_digest(&context, digest.data());
#else
    sha1_digest(&context, digest.size(), digest.data());
#endif
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

/// `first_address` is where the first byte of `program` is in the console's memory.
std::vector<std::string> take_tables(std::span<const ProgramTable> tables, const std::string& file,
                                     world::Bytes program, std::uint32_t first_address, world::Tuning& tuning,
                                     Findings& findings) {
    constexpr std::size_t kBytesShown = 48;
    std::vector<std::string> taken;
    for (const ProgramTable& table : tables) {
        const std::size_t offset = table.address - first_address;
        const world::Bytes bytes = world::tail(program, offset);
        world::Tuning changed = tuning;
        if (bytes.size() >= table.size && table.read(bytes.first(table.size), changed)) {
            tuning = changed;
            taken.emplace_back(table.name);
        } else {
            findings.add(
                {.file = file,
                 .place = fmt::format("offset {:#x}", offset),
                 .cause = fmt::format("the table \"{}\" is not plausible, so our stand-in is used; it begins {:02x}",
                                      table.name,
                                      fmt::join(bytes.first(std::min({bytes.size(), table.size, kBytesShown})), " "))});
        }
    }
    return taken;
}

}  // namespace

std::vector<std::string> take_overlay_constants(const Source& overlay, world::Tuning& tuning, Findings& findings,
                                                std::string_view known_sha1) {
    const files::Bytes program = overlay.read_all(kMaxOverlayBytes);
    if (const std::string sha1 = sha1_of(program); sha1 != known_sha1) {
        findings.add({.file = overlay.name(),
                      .cause = fmt::format(
                          "is not the USA release's program (its SHA-1 is {}), so our stand-ins are used", sha1)});
        return {};
    }
    return take_tables(overlay_tables(), overlay.name(), program, kOverlayAddress, tuning, findings);
}

std::vector<std::string> take_main_program_constants(const Source& executable, world::Tuning& tuning,
                                                     Findings& findings) {
    // A PS-EXE's header says where the bytes after the header are loaded.
    constexpr std::uint32_t kLoadAddressAt = 0x18, kHeaderBytes = 0x800;
    const files::Bytes program = executable.peek(0, kMaxOverlayBytes);
    return take_tables(main_program_tables(), executable.name(), program,
                       world::read_u32(program, kLoadAddressAt) - kHeaderBytes, tuning, findings);
}

}  // namespace psx::game
