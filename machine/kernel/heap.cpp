// psx-spx: BIOS Memory Allocation. Each block follows a word that holds its size, with bit 0 set if it is free.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

/// Offsets in a heap's variables.
constexpr std::uint32_t kHeapFirstBlock = 0, kHeapEnd = 4, kHeapIsWritten = 8;
constexpr std::uint32_t kBlockIsFree = 1, kBlockHeaderBytes = 4;

constexpr std::uint32_t block_bytes(std::uint32_t header) { return header & ~3U; }

std::uint32_t free_block(Call& call) {
    if (const std::uint32_t block = call.argument(0)) {
        call.set_word(block - kBlockHeaderBytes, call.word(block - kBlockHeaderBytes) | kBlockIsFree);
    }
    return call.no_result();
}

std::uint32_t allocate_zeroed(Call& call) {
    const std::uint64_t bytes = std::uint64_t{call.argument(0)} * call.argument(1);
    const std::uint32_t block = bytes >> 32 == 0 ? allocate(call, kProgramHeap, static_cast<std::uint32_t>(bytes)) : 0;
    call.fill(block, 0, block != 0 ? static_cast<std::uint32_t>(bytes) : 0);
    return block;
}

std::uint32_t reallocate(Call& call) {
    const std::uint32_t old = call.argument(0);
    const std::uint32_t bytes = call.argument(1);
    const std::uint32_t block = old == 0 || bytes != 0 ? allocate(call, kProgramHeap, bytes) : 0;
    if (old != 0 && block != 0) {
        call.copy(block, old, std::min(bytes, block_bytes(call.word(old - kBlockHeaderBytes))));
    }
    if (block != 0 || bytes == 0) {
        free_block(call);
    }
    return block;
}

template <std::uint32_t Heap>
std::uint32_t init_from_arguments(Call& call) {
    init_heap(call, Heap, call.argument(0), call.argument(1));
    return call.no_result();
}

}  // namespace

/// The heap's memory is not touched before the first allocation: PsyQ's start-up code gives all free RAM to the heap,
/// whether or not the program uses it for something else.
void init_heap(Call& call, std::uint32_t heap, std::uint32_t start, std::uint32_t bytes) {
    call.set_word(heap + kHeapFirstBlock, (start + 3) & ~3U);
    call.set_word(heap + kHeapEnd, (start + bytes) & ~3U);
    call.set_word(heap + kHeapIsWritten, 0);
}

/// Takes the first free block that is large enough, and joins free neighbors on the way.
std::uint32_t allocate(Call& call, std::uint32_t heap, std::uint32_t bytes) {
    const std::uint32_t first = call.word(heap + kHeapFirstBlock);
    const std::uint64_t end = call.word(heap + kHeapEnd);
    const std::uint64_t wanted = (std::uint64_t{bytes} + 3) & ~std::uint64_t{3};
    if (first < end && call.word(heap + kHeapIsWritten) == 0) {
        call.set_word(first, static_cast<std::uint32_t>(end - first - kBlockHeaderBytes) | kBlockIsFree);
        call.set_word(heap + kHeapIsWritten, 1);
    }
    const auto header_at = [&call](std::uint64_t address) { return call.word(static_cast<std::uint32_t>(address)); };
    // The free blocks from `run` up to `next` are taken as one.
    for (std::uint64_t run = first, next = first; next < end;) {
        const std::uint32_t header = header_at(next);
        next += std::uint64_t{kBlockHeaderBytes} + block_bytes(header);
        const std::uint64_t rest = run + kBlockHeaderBytes + wanted;
        if ((header & kBlockIsFree) == 0) {
            run = next;
        } else if (rest <= next) {
            if (rest < next) {
                call.set_word(static_cast<std::uint32_t>(rest),
                              static_cast<std::uint32_t>(next - rest - kBlockHeaderBytes) | kBlockIsFree);
            }
            call.set_word(static_cast<std::uint32_t>(run), static_cast<std::uint32_t>(wanted));
            return static_cast<std::uint32_t>(run + kBlockHeaderBytes);
        }
    }
    return 0;
}

Routines heap_routines() {
    return {
        {kA + 0x33, "malloc", [](Call& call) { return allocate(call, kProgramHeap, call.argument(0)); }},
        {kA + 0x34, "free", free_block},
        {kA + 0x37, "calloc", allocate_zeroed},
        {kA + 0x38, "realloc", reallocate},
        {kA + 0x39, "InitHeap", init_from_arguments<kProgramHeap>},
        {kB + 0x00, "alloc_kernel_memory", [](Call& call) { return allocate(call, kKernelHeap, call.argument(0)); }},
        {kB + 0x01, "free_kernel_memory", free_block},
        {kC + 0x08, "SysInitMemory", init_from_arguments<kKernelHeap>},
    };
}

}  // namespace psx::machine::detail::kernel
