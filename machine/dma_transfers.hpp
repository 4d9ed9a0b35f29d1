// Moves the data of DMA transfers.
//
// All of a transfer's data moves at its start, and the CPU then stalls for as long as the transfer holds the bus.
// Channel 2 stays busy until a timed GPU has drawn what it was sent.
#pragma once

#include "machine/console.hpp"

namespace psx::machine::detail {

/// Runs every channel that is ready to start.
void start_dma_transfers(Console& console);

}  // namespace psx::machine::detail
