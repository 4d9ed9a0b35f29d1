// The program's allocation of over-aligned objects, such as VRAM. Debian 12's glibc cannot reuse a freed aligned
// block for the next request of the same size, so memory would grow by a megabyte for each failure in a golden set.
// Plain blocks are reused, so this takes a larger plain block, and keeps its address just before the object.
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    if (size > SIZE_MAX - step - sizeof(void*)) {
        throw std::bad_alloc();
    }
    void* const block = operator new(size + step + sizeof(void*));
    std::byte* object = static_cast<std::byte*>(block) + sizeof block;
    object += -reinterpret_cast<std::uintptr_t>(object) % step;
    std::memcpy(object - sizeof block, static_cast<const void*>(&block), sizeof block);
    return object;
}

void operator delete(void* object, std::align_val_t /*alignment*/) noexcept {
    if (object != nullptr) {
        void* block = nullptr;
        std::memcpy(static_cast<void*>(&block), static_cast<std::byte*>(object) - sizeof block, sizeof block);
        operator delete(block);
    }
}

void operator delete(void* object, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(object, alignment);
}
