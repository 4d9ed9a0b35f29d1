// psx-spx: BIOS File Functions, File Execute and CDROM Functions. The devices are "tty:" and "cdrom:"; a file on any
// other is not found. The kernel reads the disc directly, without the drive and without its delays.
#include "machine/disc_files.hpp"
#include "machine/executable.hpp"
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

namespace file_block {
constexpr std::uint32_t kBytes = 0x2C, kCount = 16;
/// The access mode is 0 in a free block.
constexpr std::uint32_t kAccessMode = 0, kPosition = 0x10, kDeviceFlags = 0x14, kSize = 0x20, kFirstSector = 0x24;
constexpr std::uint32_t kTtyFlags = 3, kCdromFlags = 0x14;
}  // namespace file_block

enum FileError : std::uint32_t { kNotFound = 2, kBadHandle = 9, kBadArgument = 22, kNoFreeHandle = 24 };

std::uint32_t fail_with(Call& call, FileError error) {
    call.set_word(kLastError, error);
    return kFailed;
}

/// Gives `use` the disc's files, and charges for the sectors that it reads. With no disc the result is empty.
template <class Use>
auto with_disc(Call& call, Use use) {
    constexpr std::uint64_t kAccessesPerSector = 512;
    using Result = decltype(use(std::declval<DiscFiles&>()));
    if (call.console.cdrom.disc() == nullptr) {
        return Result();
    }
    DiscFiles files(*call.console.cdrom.disc());
    Result result = use(files);
    call.spend(files.sectors_read() * kAccessesPerSector);
    return result;
}

std::string file_name_argument(Call& call) { return upper_case(call.text(call.argument(0), kTextBufferBytes - 1)); }

/// The path from the disc's root of a name such as "CDROM:MAIN.EXE". Nothing if the name is on another device.
std::optional<std::string> disc_path(Call& call, const std::string& name) {
    if (!name.starts_with("CDROM")) {
        return std::nullopt;
    }
    const std::string path(without_device(name));
    return path.starts_with('\\') ? path : call.text(kCurrentDirectory, kTextBufferBytes) + '\\' + path;
}

std::optional<DiscFile> find_on_disc(Call& call, const std::string& name) {
    const std::optional<std::string> path = disc_path(call, name);
    return with_disc(call, [&path](DiscFiles& files) { return path ? files.find(*path) : std::nullopt; });
}

std::vector<std::uint8_t> read_from_disc(Call& call, const DiscFile& file, std::uint32_t offset, std::uint32_t count) {
    return with_disc(call, [&](DiscFiles& files) { return files.read(file, offset, std::min(count, kRamBytes)); });
}

std::uint32_t open_block(Call& call, std::uint32_t device_flags, const DiscFile& file) {
    for (std::uint32_t handle = 0; handle < file_block::kCount; ++handle) {
        const std::uint32_t block = kFileBlocks + handle * file_block::kBytes;
        if (call.word(block + file_block::kAccessMode) == 0) {
            call.set_word(block + file_block::kAccessMode, 1);
            call.set_word(block + file_block::kPosition, 0);
            call.set_word(block + file_block::kDeviceFlags, device_flags);
            call.set_word(block + file_block::kSize, file.size);
            call.set_word(block + file_block::kFirstSector, file.first_sector);
            return handle;
        }
    }
    return fail_with(call, kNoFreeHandle);
}

std::uint32_t open_file(Call& call) {
    const std::string name = file_name_argument(call);
    if (name.starts_with("TTY")) {
        return open_block(call, file_block::kTtyFlags, {});
    }
    const std::optional<DiscFile> file = find_on_disc(call, name);
    return file ? open_block(call, file_block::kCdromFlags, *file) : fail_with(call, kNotFound);
}

/// Makes a routine of a function that takes the block of the open file whose handle is an argument.
template <std::uint32_t (*Function)(Call&, std::uint32_t), std::uint32_t HandleArgument = 0>
std::uint32_t on_open_file(Call& call) {
    const std::uint32_t handle = call.argument(HandleArgument);
    const std::uint32_t block = kFileBlocks + handle * file_block::kBytes;
    const bool is_open = handle < file_block::kCount && call.word(block + file_block::kAccessMode) != 0;
    return is_open ? Function(call, block) : fail_with(call, kBadHandle);
}

std::uint32_t is_tty(Call& call, std::uint32_t block) {
    return call.word(block + file_block::kDeviceFlags) == file_block::kTtyFlags ? 1 : 0;
}

/// As in Sony's kernel, a seek from the end does not move.
std::uint32_t seek_file(Call& call, std::uint32_t block) {
    enum Origin : std::uint32_t { kStart, kCurrent, kEnd };
    const std::uint32_t origin = call.argument(2);
    if (origin > kEnd) {
        return fail_with(call, kBadArgument);
    }
    const std::uint32_t position =
        (origin == kStart ? 0 : call.word(block + file_block::kPosition)) + (origin == kEnd ? 0 : call.argument(1));
    call.set_word(block + file_block::kPosition, position);
    return position;
}

std::vector<std::uint8_t> read_on(Call& call, std::uint32_t block, std::uint32_t count) {
    const std::uint32_t position = call.word(block + file_block::kPosition);
    const DiscFile file = {"", call.word(block + file_block::kFirstSector), call.word(block + file_block::kSize)};
    std::vector<std::uint8_t> bytes = read_from_disc(call, file, position, count);
    call.set_word(block + file_block::kPosition, position + static_cast<std::uint32_t>(bytes.size()));
    return bytes;
}

std::uint32_t read_file(Call& call, std::uint32_t block) {
    if (is_tty(call, block) != 0) {
        return wait_for_input(call);
    }
    const std::vector<std::uint8_t> bytes = read_on(call, block, call.argument(2));
    call.set_bytes(call.argument(1), bytes);
    return static_cast<std::uint32_t>(bytes.size());
}

std::uint32_t read_character(Call& call, std::uint32_t block) {
    if (is_tty(call, block) != 0) {
        return wait_for_input(call);
    }
    const std::vector<std::uint8_t> bytes = read_on(call, block, 1);
    return bytes.empty() ? kFailed : static_cast<std::uint32_t>(static_cast<std::int8_t>(bytes[0]));
}

std::uint32_t write_file(Call& call, std::uint32_t block) {
    const std::uint32_t count = is_tty(call, block) * call.argument(2);
    for (std::uint32_t i = 0; i < count; ++i) {
        call.console.output.print(call.byte(call.argument(1) + i));
    }
    return count;
}

std::uint32_t write_character(Call& call, std::uint32_t block) {
    call.print(std::string(is_tty(call, block), static_cast<char>(call.argument(0))));
    return is_tty(call, block);
}

std::uint32_t close_file(Call& call, std::uint32_t block) {
    call.set_word(block + file_block::kAccessMode, 0);
    return call.argument(0);
}

/// The only request in use asks the TTY whether a key waits.
std::uint32_t control_file(Call& /*call*/, std::uint32_t /*block*/) { return 0; }
std::uint32_t last_file_error(Call& call, std::uint32_t /*block*/) { return call.word(kLastError); }

std::uint32_t change_directory(Call& call) {
    const std::optional<std::string> path = disc_path(call, file_name_argument(call));
    if (path) {
        call.set_text(kCurrentDirectory, path->substr(0, kTextBufferBytes - 1));
    }
    return path ? 1 : 0;
}

/// "?" stands for any character, and "*" for all the rest.
bool matches_pattern(std::string_view name, std::string_view pattern) {
    const auto [in_name, in_pattern] =
        std::ranges::mismatch(name, pattern, [](char c, char p) { return p == c || p == '?'; });
    return in_pattern == pattern.end() ? in_name == name.end() || *in_name == ';' : *in_pattern == '*';
}

/// Fills in a directory entry for the next file that matches the pattern of the last firstfile2.
std::uint32_t next_file(Call& call, std::uint32_t entry) {
    constexpr std::uint32_t kNameBytes = 0x14, kSize = 0x18, kFirstSector = 0x20, kEntryBytes = 0x28;
    const std::string pattern = call.text(kSearchPattern, kTextBufferBytes);
    const std::size_t name_start = pattern.rfind('\\') + 1;
    const std::vector<DiscFile> listed = with_disc(call, [&](DiscFiles& files) {
        const std::optional<DiscFile> directory =
            pattern.empty() ? std::nullopt : files.find(pattern.substr(0, name_start));
        return directory ? files.list(*directory) : std::vector<DiscFile>();
    });
    for (std::uint32_t index = call.word(kSearchIndex); index < listed.size(); ++index) {
        if (const DiscFile& file = listed[index]; matches_pattern(upper_case(file.name), pattern.substr(name_start))) {
            call.set_word(kSearchIndex, index + 1);
            call.fill(entry, 0, kEntryBytes);
            call.set_text(entry, file.name.substr(0, kNameBytes - 1));
            call.set_word(entry + kSize, file.size);
            call.set_word(entry + kFirstSector, file.first_sector);
            return entry;
        }
    }
    return 0;
}

std::uint32_t first_file(Call& call) {
    call.set_text(kSearchPattern,
                  disc_path(call, file_name_argument(call)).value_or("").substr(0, kTextBufferBytes - 1));
    call.set_word(kSearchIndex, 0);
    return next_file(call, call.argument(1));
}

/// Copies the fields of the header of the PS-EXE that the first argument names, and loads its body if asked.
bool load_executable(Call& call, std::uint32_t header, bool with_body) {
    const std::optional<DiscFile> file = find_on_disc(call, file_name_argument(call));
    if (!file || file->size < exe_header::kBytes) {
        return false;
    }
    call.set_bytes(header, read_from_disc(call, *file, exe_header::kFieldsStart, exe_header::kFieldsBytes));
    if (with_body) {
        const std::uint32_t address = call.word(header + exe_header::kAddress);
        call.set_bytes(address, read_from_disc(call, *file, exe_header::kBytes, call.word(header + exe_header::kSize)));
        call.console.cpu.cache.flush();
    }
    return true;
}

std::uint32_t load_header(Call& call) {
    return load_executable(call, call.argument(1), false) ? call.word(call.argument(1) + exe_header::kEntry) : 0;
}

/// The new program takes the caller's place: when it returns, the run ends.
std::uint32_t load_and_execute(Call& call) {
    if (!load_executable(call, kExecHeader, true)) {
        call.crash("cannot load " + file_name_argument(call));
    }
    call.set_word(kExecHeader + exe_header::kStackBase, call.argument(1));
    call.set_word(kExecHeader + exe_header::kStackOffset, call.argument(2));
    start_program(call, kExecHeader, 1, 0, kProgramReturned);
    return 0;
}

std::uint32_t first_sector_of_file(Call& call) {
    const std::optional<DiscFile> file =
        find_on_disc(call, "CDROM:" + std::string(without_device(file_name_argument(call))));
    return file ? file->first_sector : kFailed;
}

std::uint32_t read_sectors(Call& call) {
    const std::uint64_t size = std::uint64_t{call.argument(0)} * Disc::kSectorBytes;
    const std::vector<std::uint8_t> bytes =
        read_from_disc(call, {"", call.argument(1), kRamBytes}, 0,
                       static_cast<std::uint32_t>(std::min<std::uint64_t>(size, kRamBytes)));
    call.set_bytes(call.argument(2), bytes);
    return bytes.size() == size ? call.argument(0) : kFailed;
}

}  // namespace

void install_files(Call& call) {
    call.set_word(kFiles, kFileBlocks);
    call.set_word(kFiles + 4, file_block::kCount * file_block::kBytes);
    // Standard input and output.
    open_block(call, file_block::kTtyFlags, {});
    open_block(call, file_block::kTtyFlags, {});
}

Routines file_routines() {
    constexpr std::uint32_t kMotorOn = 2;
    return {
        {kB + 0x32, "open", open_file},
        {kB + 0x33, "lseek", on_open_file<seek_file>},
        {kB + 0x34, "read", on_open_file<read_file>},
        {kB + 0x35, "write", on_open_file<write_file>},
        {kB + 0x36, "close", on_open_file<close_file>},
        {kB + 0x37, "ioctl", on_open_file<control_file>},
        {kB + 0x39, "isatty", on_open_file<is_tty>},
        {kB + 0x3A, "getc", on_open_file<read_character>},
        {kB + 0x3B, "putc", on_open_file<write_character, 1>},
        {kB + 0x40, "cd", change_directory},
        {kB + 0x42, "firstfile2", first_file},
        {kB + 0x43, "nextfile", [](Call& call) { return next_file(call, call.argument(0)); }},
        {kB + 0x54, "_get_errno", [](Call& call) { return call.word(kLastError); }},
        {kB + 0x55, "_get_error", on_open_file<last_file_error>},
        {kA + 0x41, "LoadTest", load_header},
        {kA + 0x42, "Load", [](Call& call) { return load_executable(call, call.argument(1), true) ? 1U : 0U; }},
        {kA + 0x51, "LoadExec", load_and_execute},
        {kA + 0xA4, "CdGetLbn", first_sector_of_file},
        {kA + 0xA5, "CdReadSector", read_sectors},
        {kA + 0xA6, "CdGetStatus", [](Call& call) { return call.console.cdrom.disc() != nullptr ? kMotorOn : 0; }},
    };
}

}  // namespace psx::machine::detail::kernel
