// The writers are the inverses of the readers in world/data, and take the same records. What a format has no room
// for throws std::length_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace psx::writers {

using Bytes = std::vector<std::uint8_t>;

/// `count` as a field of type `Field`. `what` is a plural, for the message.
template <class Field>
Field counted(std::size_t count, const char* what, std::size_t most = std::numeric_limits<Field>::max()) {
    if (count > most) {
        throw std::length_error(std::to_string(count) + " " + what + " do not fit: the limit is " +
                                std::to_string(most));
    }
    return static_cast<Field>(count);
}

/// Appends the records of a vector, array or span as they lie in memory.
template <class Records>
void put_all(Bytes& bytes, const Records& records) {
    static_assert(std::has_unique_object_representations_v<typename Records::value_type>, "no hidden padding");
    const std::size_t size = std::size(records) * sizeof(typename Records::value_type);
    if (size != 0) {
        bytes.resize(bytes.size() + size);
        std::memcpy(bytes.data() + bytes.size() - size, std::data(records), size);
    }
}

template <class Record>
void put(Bytes& bytes, const Record& record) {
    put_all(bytes, std::span(&record, 1));
}

inline void put_u32(Bytes& bytes, std::size_t value) { put(bytes, counted<std::uint32_t>(value, "bytes")); }

inline void pad_to_word(Bytes& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4); }

}  // namespace psx::writers
