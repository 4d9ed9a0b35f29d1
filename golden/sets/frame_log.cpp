#include "golden/sets/frame_log.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <algorithm>
#include <limits>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/newer_format.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

constexpr std::string_view kFrameLogTag = "psxworld-frames ";
constexpr std::string_view kFrameLogVersion = "1\n";
constexpr std::size_t kMostVersionDigits = 9;
constexpr std::uint64_t kMaxFields = 1 << 18;
constexpr std::uint64_t kMaxNameBytes = 255;

void append_number(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        out += static_cast<char>(number | 0x80);
    }
    out += static_cast<char>(number);
}

/// A step of either sign, as a small number if the step is small.
std::uint64_t fold_sign(std::uint64_t step) { return step << 1 ^ -(step >> 63); }
std::uint64_t unfold_sign(std::uint64_t number) { return number >> 1 ^ -(number & 1); }

}  // namespace

TileHashes hash_tiles(const Picture& picture) {
    std::array<std::uint64_t, std::tuple_size_v<TileHashes>> hashes{};
    for (int y = 0; y < picture.height; ++y) {
        for (int column = 0; column < kTilesASide; ++column) {
            const int left = tile_edge(column, picture.width);
            const int right = tile_edge(column + 1, picture.width);
            const auto part = std::span(picture.pixels).subspan(y * picture.width + left, right - left);
            std::uint64_t& hash = hashes[y * kTilesASide / picture.height * kTilesASide + column];
            hash = XXH3_64bits_withSeed(part.data(), part.size_bytes(), hash);
        }
    }
    TileHashes tiles{};
    std::ranges::transform(hashes, tiles.begin(), [](std::uint64_t hash) { return static_cast<std::uint8_t>(hash); });
    return tiles;
}

std::uint64_t hash_fields(std::span<const std::int64_t> values) {
    return XXH3_64bits(values.data(), values.size_bytes());
}

FrameLogWriter::FrameLogWriter(const std::filesystem::path& folder, std::span<const std::string> names)
    : sink_(folder / kFrameLogName, Compression::kZstd, ByteSink::Effort::kSmall), values_(names.size()) {
    std::string out = fmt::format("{}{}", kFrameLogTag, kFrameLogVersion);
    append_number(out, names.size());
    // A name is the length that it shares with the one before, and then the rest. That makes array elements alike.
    std::string_view previous;
    for (const std::string& name : names) {
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, previous).in1 - name.begin());
        append_number(out, shared);
        append_number(out, name.size() - shared);
        out.append(name, shared);
        previous = name;
    }
    sink_.write(out);
}

void FrameLogWriter::add(std::span<const std::int64_t> values, const TileHashes& tiles) {
    // A change is how many fields on from the last one it is, and the step. A distance of 0 ends the frame.
    std::string out(tiles.begin(), tiles.end());
    std::size_t passed = 0;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values[i] != values_[i]) {
            append_number(out, i + 1 - passed);
            append_number(out, fold_sign(static_cast<std::uint64_t>(values[i]) - values_[i]));
            values_[i] = values[i];
            passed = i + 1;
        }
    }
    append_number(out, 0);
    sink_.write(out);
}

FrameLogReader::FrameLogReader(const std::filesystem::path& folder) : source_(folder / kFrameLogName) {
    const std::string_view start = source_.peek(kFrameLogTag.size() + kMostVersionDigits);
    if (!start.starts_with(kFrameLogTag)) {
        refuse("this is not a log of frames");
    }
    if (const std::string_view rest = start.substr(kFrameLogTag.size()); !rest.starts_with(kFrameLogVersion)) {
        const auto version = files::parse_number<std::uint64_t>(rest.substr(0, rest.find('\n')));
        if (version > 1U) {
            throw files::NewerFormat(source_.name(), "", version.value_or(0));
        }
        refuse("its version is damaged");
    }
    source_.consume(kFrameLogTag.size() + kFrameLogVersion.size());
    std::string name;
    for (std::uint64_t left = take_number(kMaxFields); left > 0; --left) {
        const auto shared = static_cast<std::size_t>(take_number(name.size()));
        name.resize(shared + static_cast<std::size_t>(take_number(kMaxNameBytes - shared)));
        take(std::as_writable_bytes(std::span(name).subspan(shared)));
        names_.push_back(name);
    }
    values_.resize(names_.size());
}

void FrameLogReader::next() {
    take(std::as_writable_bytes(std::span(tiles_)));
    std::size_t passed = 0;
    while (const std::uint64_t distance = take_number(values_.size() - passed)) {
        passed += distance;
        std::int64_t& value = values_[passed - 1];
        value = static_cast<std::int64_t>(value + unfold_sign(take_number(std::numeric_limits<std::uint64_t>::max())));
    }
}

void FrameLogReader::finish() {
    if (!source_.peek().empty()) {
        refuse("the log has more frames than the list of hashes");
    }
}

void FrameLogReader::take(std::span<std::byte> bytes) {
    if (!source_.read(bytes)) {
        refuse("the log is cut short");
    }
}

std::uint64_t FrameLogReader::take_number(std::uint64_t most) {
    std::uint64_t number = 0;
    std::uint8_t byte = 0x80;
    for (int shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
        take(std::as_writable_bytes(std::span(&byte, 1)));
        number |= std::uint64_t{byte & 0x7FU} << shift;
    }
    if (byte >= 0x80 || number > most) {
        refuse("a number is out of range");
    }
    return number;
}

void FrameLogReader::refuse(const std::string& cause) const {
    throw files::InputError(source_.name(), fmt::format("offset {}", source_.offset()), cause);
}

}  // namespace psx::golden
