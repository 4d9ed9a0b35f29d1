// Where the kernel keeps things in the first 64 KiB of RAM and in its ROM (psx-spx: BIOS Memory Map and BIOS Control
// Blocks).
#pragma once

#include <cstdint>

namespace psx::machine::detail::kernel {

// Sony's addresses, which programs rely on.
inline constexpr std::uint32_t kRamMegabytes = 0x60, kExceptionVector = 0x80, kFirstCallVector = 0xA0;
inline constexpr std::uint32_t kBootArgument = 0x180, kBootArgumentBytes = 0x80;
/// Each of these holds the address of an array of control blocks, and the next word holds the array's size.
inline constexpr std::uint32_t kChains = 0x100, kProcess = 0x108, kThreads = 0x110, kEvents = 0x120, kFiles = 0x140;
inline constexpr std::uint32_t kTableA = 0x200, kTableC = 0x674, kTableB = 0x874;
inline constexpr std::uint32_t kKernelHeapStart = 0xA000E000, kKernelHeapBytes = 0x2000;

/// PsyQ's libraries look up C(06h) and B(5Bh) in the tables and write patches behind them. Both entries point to spare
/// RAM here, so the patches do no harm and need not be recognized.
inline constexpr std::uint32_t kPatchedExceptionHandler = 0xC80, kPatchedChangeClearPad = 0x2000;

// Our own variables.
inline constexpr std::uint32_t kRandomSeed = 0x5000, kExceptionHook = 0x5004, kBootStack = 0x5008, kLastError = 0x500C;
/// Three words each: the first block, the end, and whether the first block has been written.
inline constexpr std::uint32_t kProgramHeap = 0x5010, kKernelHeap = 0x5020;
/// One word for each of the three timers and the vertical blank, and one for each interrupt.
inline constexpr std::uint32_t kCounterAcknowledges = 0x5030, kInterruptAcknowledges = 0x5040;
inline constexpr std::uint32_t kPadBuffers = 0x5070, kPadsAreRead = 0x5078, kPadAcknowledges = 0x507C;
inline constexpr std::uint32_t kPadWordAddress = 0x5080, kTokenPosition = 0x5084, kSearchIndex = 0x5088;
/// The kernel's own elements of the exception chains, 16 bytes each.
inline constexpr std::uint32_t kChainElements = 0x5100;
inline constexpr std::uint32_t kDefaultExceptionHook = 0x5180, kExecHeader = 0x51C0, kOwnPadBuffers = 0x5200;
inline constexpr std::uint32_t kTokenBuffer = 0x5300, kCurrentDirectory = 0x5400, kSearchPattern = 0x5500;
inline constexpr std::uint32_t kTextBufferBytes = 0x100;
inline constexpr std::uint32_t kFileBlocks = 0x5600, kExceptionStackTop = 0x80007000;

// The ROM.
inline constexpr std::uint32_t kRomStart = 0xBFC00000, kVersionText = kRomStart + 0x108;
inline constexpr std::uint32_t kWaitLoop = kRomStart + 0x200, kEndlessLoop = kRomStart + 0x240;
inline constexpr std::uint32_t kGlyph = kRomStart + 0x280, kRoutineTraps = kRomStart + 0x1000;
/// A word that always holds 0.
inline constexpr std::uint32_t kRomZero = kRomStart + 0x27C;
inline constexpr std::uint32_t kKernelDate = 0x19951204;

namespace thread_block {
inline constexpr std::uint32_t kBytes = 0xC0, kStatus = 0, kRegisters = 8, kEpc = 0x88, kHi = 0x8C, kLo = 0x90;
inline constexpr std::uint32_t kSr = 0x94, kCause = 0x98;
inline constexpr std::uint32_t kFree = 0x1000, kUsed = 0x4000;
}  // namespace thread_block

namespace event_block {
inline constexpr std::uint32_t kBytes = 0x1C, kClass = 0, kStatus = 4, kSpec = 8, kMode = 12, kFunction = 16;
inline constexpr std::uint32_t kFree = 0, kDisabled = 0x1000, kWaiting = 0x2000, kReady = 0x4000;
inline constexpr std::uint32_t kCallsFunction = 0x1000, kBecomesReady = 0x2000;
}  // namespace event_block

}  // namespace psx::machine::detail::kernel
