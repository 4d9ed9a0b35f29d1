// The routines that the compiler calls by itself. Debian's libgcc has them only for MIPS32.
#include <cstddef>
#include <cstdint>

#include "platform/ps1/arithmetic.hpp"

namespace {

struct [[gnu::packed]] UnalignedWord {
    std::uint32_t value;
};

bool is_aligned(const void* address) { return reinterpret_cast<std::uintptr_t>(address) % 4 == 0; }

}  // namespace

extern "C" {

void* memcpy(void* destination, const void* source, std::size_t size) {
    auto* to = static_cast<std::uint8_t*>(destination);
    const auto* from = static_cast<const std::uint8_t*>(source);
    const std::uint8_t* const end = from + size;
    while (from != end && !is_aligned(to)) {
        *to++ = *from++;
    }
    if (is_aligned(from)) {
        for (; end - from >= 16; from += 16, to += 16) {
            const auto* in = reinterpret_cast<const std::uint32_t*>(from);
            auto* out = reinterpret_cast<std::uint32_t*>(to);
            const std::uint32_t a = in[0], b = in[1], c = in[2], d = in[3];
            out[0] = a, out[1] = b, out[2] = c, out[3] = d;
        }
    }
    for (; end - from >= 4; from += 4, to += 4) {
        *reinterpret_cast<std::uint32_t*>(to) = reinterpret_cast<const UnalignedWord*>(from)->value;
    }
    while (from != end) {
        *to++ = *from++;
    }
    return destination;
}

void* memmove(void* destination, const void* source, std::size_t size) {
    if (reinterpret_cast<std::uintptr_t>(destination) - reinterpret_cast<std::uintptr_t>(source) >= size) {
        return memcpy(destination, source, size);  // It copies forward.
    }
    while (size-- != 0) {
        static_cast<std::uint8_t*>(destination)[size] = static_cast<const std::uint8_t*>(source)[size];
    }
    return destination;
}

void* memset(void* destination, int value, std::size_t size) {
    auto* to = static_cast<std::uint8_t*>(destination);
    const std::uint8_t* const end = to + size;
    const auto byte = static_cast<std::uint8_t>(value);
    while (to != end && !is_aligned(to)) {
        *to++ = byte;
    }
    const std::uint32_t word = byte * 0x01010101U;
    for (; end - to >= 16; to += 16) {
        auto* out = reinterpret_cast<std::uint32_t*>(to);
        out[0] = out[1] = out[2] = out[3] = word;
    }
    for (; end - to >= 4; to += 4) {
        *reinterpret_cast<std::uint32_t*>(to) = word;
    }
    while (to != end) {
        *to++ = byte;
    }
    return destination;
}

int memcmp(const void* left, const void* right, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        const int difference = static_cast<const std::uint8_t*>(left)[i] - static_cast<const std::uint8_t*>(right)[i];
        if (difference != 0) {
            return difference;
        }
    }
    return 0;
}

std::size_t strlen(const char* text) {
    std::size_t length = 0;
    while (text[length] != '\0') {
        ++length;
    }
    return length;
}

int __clzsi2(std::uint32_t value) { return psx::ps1::leading_zeros(value); }
int __ctzsi2(std::uint32_t value) { return 31 - psx::ps1::leading_zeros(value & -value); }
int __popcountsi2(std::uint32_t value) { return psx::ps1::count_ones(value); }

int __clzdi2(std::uint64_t value) { return psx::ps1::leading_zeros(value); }
int __ctzdi2(std::uint64_t value) { return 63 - psx::ps1::leading_zeros(value & -value); }

std::uint64_t __udivdi3(std::uint64_t a, std::uint64_t b) { return psx::ps1::divide(a, b); }
std::uint64_t __umoddi3(std::uint64_t a, std::uint64_t b) { return a - psx::ps1::divide(a, b) * b; }
std::int64_t __divdi3(std::int64_t a, std::int64_t b) { return psx::ps1::divide(a, b); }
std::int64_t __moddi3(std::int64_t a, std::int64_t b) { return a - psx::ps1::divide(a, b) * b; }

}  // extern "C"
