// The two formats behind reader.hpp and writer.hpp.
#pragma once

#include <psxworld/golden/recordings/reader.hpp>
#include <psxworld/golden/recordings/writer.hpp>
#include "golden/recordings/compression.hpp"
#include "golden/recordings/unfinished.hpp"

namespace psx::golden {

/// What every version of a dump starts with.
inline constexpr std::string_view kDumpSignature = "PSXGPUDUMP";

std::unique_ptr<Reader> read_dump(ByteSource source);
std::unique_ptr<Writer> write_dump(const std::filesystem::path& path, DumpMagic magic);

std::unique_ptr<Reader> read_stream(ByteSource source);
std::unique_ptr<Writer> write_stream(const std::filesystem::path& path);

}  // namespace psx::golden
