// Commands in words, one line each.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/observer.hpp>

namespace psx::golden {

/// `command` need not be whole. Coordinates are as sent, before the drawing offset.
std::string describe_gp0(std::span<const std::uint32_t> command);
std::string describe_gp1(std::uint32_t word);
std::string describe_step(const Step& step);

/// What follows a command's number in its name, such as `, packet 01F2A0, "player"`. Either part may be absent.
std::string describe_packet(std::optional<std::uint32_t> link, std::string_view label);

/// Such as "textured quads" or "fills".
std::string describe_kind(gpu::Opcode opcode);

/// How the texture cache, or the palette cache, differs from VRAM for this texel.
std::string describe_stale_texel(const gpu::ObservedTexel& texel);
std::string describe_stale_color(const gpu::ObservedTexel& texel);

/// The first dozen words in hex, and how many more there are.
std::string describe_words(std::span<const std::uint32_t> words);

/// The settings that affect the command. Empty if none does.
std::string describe_settings(std::span<const std::uint32_t> command, const gpu::DrawRegisters& registers);

}  // namespace psx::golden
