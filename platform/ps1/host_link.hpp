// Reports to the host, through the BIOS's putchar, whose characters an emulator prints. A disc that is being played
// sends no report unless it fails.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "platform/ps1/protocol/reports.hpp"

namespace psx::ps1 {

void send(Report kind, std::span<const std::uint32_t> words = {});
inline void send(Report kind, std::initializer_list<std::uint32_t> words) { send(kind, {words.begin(), words.size()}); }

[[noreturn]] void halt();
/// Both turn the screen red, send a report and halt.
[[noreturn]] void fail(const char* cause);
extern "C" [[noreturn]] void psx_crash(std::uint32_t cause, const std::uint32_t* epc, std::uint32_t bad_address);

}  // namespace psx::ps1
