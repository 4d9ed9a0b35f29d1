#include "world/data/names.hpp"

#include <algorithm>

namespace psx::world {
namespace {

Bytes up_to_zero(Bytes bytes) { return {bytes.begin(), std::find(bytes.begin(), bytes.end(), 0)}; }

}  // namespace

bool NameTable::add(NameKind kind, std::size_t index, Bytes name) {
    name = up_to_zero(name.first(std::min(name.size(), kTextBytes)));
    if (index >= capacity(kind) || name.size() >= kTextBytes - bytes_used_) {
        return false;
    }
    offsets_[first_of(kind) + index] = bytes_used_;
    std::copy(name.begin(), name.end(), &text_[bytes_used_]);
    bytes_used_ = static_cast<std::uint16_t>(bytes_used_ + name.size() + 1);
    kinds_added_ = static_cast<std::uint16_t>(kinds_added_ | 1U << static_cast<int>(kind));
    return true;
}

Bytes NameTable::find(NameKind kind, std::size_t index) const {
    return index < capacity(kind) ? up_to_zero(tail(text_, offsets_[first_of(kind) + index])) : Bytes();
}

}  // namespace psx::world
