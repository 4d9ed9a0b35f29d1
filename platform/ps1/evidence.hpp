// What the host compares with its own results: a digest of some words or, to show a difference, the words themselves.
#pragma once

#include <cstdint>
#include <span>

#include <psxworld/gpu/packets/fields.hpp>
#include "platform/ps1/protocol/reports.hpp"

namespace psx::ps1 {

class Evidence {
public:
    explicit Evidence(bool in_full) : in_full_(in_full) {}

    void add(std::span<const std::uint32_t> words);
    /// All 16 bits of each pixel, read back from the GPU. The number of pixels must be a multiple of 32.
    void add_vram(gpu::packets::Area area);
    /// Ends the evidence with its digest.
    void send_digest() const;

private:
    bool in_full_;
    Digest digest_;
};

}  // namespace psx::ps1
