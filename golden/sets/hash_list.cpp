#include "golden/sets/hash_list.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <array>
#include <limits>

#include "platform/files/newer_format.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

constexpr std::string_view kHashListTag = "psxworld-golden";
constexpr std::uint64_t kHashListVersion = 1;
constexpr std::uint64_t kAnyNumber = std::numeric_limits<std::uint64_t>::max();

}  // namespace

std::uint64_t hash_vram(const gpu::Vram& vram, std::uint64_t seed) {
    std::array<std::uint64_t, gpu::kVramHeight> rows{};
    for (int y = 0; y < gpu::kVramHeight; ++y) {
        rows[y] = XXH3_64bits(vram.row(y).data(), vram.row(y).size_bytes());
    }
    return XXH3_64bits_withSeed(rows.data(), sizeof rows, seed);
}

HashListWriter::HashListWriter(const std::filesystem::path& folder) : file_(folder / kHashListName) {
    file_.write(fmt::format("{} {}\n# frame, picture, state\n", kHashListTag, kHashListVersion));
}

void HashListWriter::add(const FrameHashes& hashes) {
    file_.write(fmt::format("{} {:016x} {:016x}\n", hashes.frame, hashes.picture, hashes.state));
}

void HashListWriter::commit() {
    file_.write("end\n");
    file_.commit();
}

HashListReader::HashListReader(const std::filesystem::path& folder, std::optional<std::int64_t> first_frame)
    : lines_(ByteSource(folder / kHashListName)), frame_(first_frame) {
    if (!lines_.next_line() || files::lower_case(lines_.word("")) != kHashListTag) {
        lines_.fail(fmt::format("a list of hashes starts with \"{}\"", kHashListTag));
    }
    const std::uint64_t version = lines_.decimal(kAnyNumber, "a version");
    if (version > kHashListVersion) {
        throw files::NewerFormat((folder / kHashListName).string(), fmt::format("line {}", lines_.line()), version);
    }
    if (version == 0) {
        lines_.fail("there is no version 0");
    }
    lines_.finish_line();
}

std::optional<FrameHashes> HashListReader::next() {
    if (ended_) {
        return std::nullopt;
    }
    if (!lines_.next_line()) {
        lines_.fail("the list is cut short: its last line should be \"end\"");
    }
    const std::string_view first = lines_.word("");
    ended_ = files::lower_case(first) == "end";
    if (ended_) {
        return std::nullopt;
    }
    const std::int64_t frame = frame_.value_or(files::parse_number<std::uint32_t>(first).value_or(0));
    frame_ = frame + 1;
    if (first != std::to_string(frame)) {
        lines_.fail(fmt::format("{} stands where frame {} should be", files::in_quotes(first), frame));
    }
    const FrameHashes hashes = {frame, lines_.hex(kAnyNumber, "a hash"), lines_.hex(kAnyNumber, "a hash")};
    lines_.finish_line();
    return hashes;
}

void refuse_newer_hash_list(const std::filesystem::path& folder) {
    try {
        if (std::filesystem::is_regular_file(folder / kHashListName)) {
            const HashListReader reads_the_version(folder, std::nullopt);
        }
    } catch (const files::NewerFormat&) {
        throw;
    } catch (const files::InputError&) {
        return;
    }
}

}  // namespace psx::golden
