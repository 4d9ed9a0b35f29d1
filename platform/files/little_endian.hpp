// Writing numbers with the lowest byte first, as the console and its file formats keep them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace psx::files {

/// Overwrites `size` bytes of a vector, string, array or span.
template <class ByteRange>
void store_little_endian(ByteRange& bytes, std::size_t offset, std::uint64_t value, std::size_t size = 4) {
    for (std::size_t i = 0; i < size; ++i) {
        bytes[offset + i] = static_cast<typename ByteRange::value_type>(value >> 8 * i);
    }
}

template <class ByteContainer>
void append_little_endian(ByteContainer& bytes, std::uint64_t value, std::size_t size = 4) {
    bytes.resize(bytes.size() + size);
    store_little_endian(bytes, bytes.size() - size, value, size);
}

}  // namespace psx::files
