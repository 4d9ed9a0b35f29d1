#include "machine/console.hpp"

namespace psx::machine::detail {

Console::Console(const Options& options)
    : gpu(options.gpu, options.timed_gpu),
      controllers{{{options.controllers[0]}, {options.controllers[1]}}},
      cdrom(options.disc, options.region),
      region(options.region),
      has_bios(!options.bios.empty()),
      skips_idle_loops(options.skip_idle_loops),
      is_timed(options.timed_gpu) {
    if (options.trace_stores) {
        memory.writers.resize(memory.ram.size());
    }
}

void Console::schedule() {
    next_event = std::min({video.field_end(), timers[0].next_event(video), timers[1].next_event(video),
                           timers[2].next_event(video), dma.next_event(), gpu.next_event(),
                           controller_port.next_event(), cdrom.next_event()});
}

bool Console::handle_event() {
    const Clock now = next_event;
    for (Timer& timer : timers) {
        timer.advance(now, video, interrupts);
    }
    dma.advance(now, interrupts);
    gpu.advance(now, interrupts);
    controller_port.advance(now, controllers, interrupts);
    cdrom.advance(now, interrupts);
    if (now >= video.field_end()) {
        return true;
    }
    schedule();
    return false;
}

void Console::begin_field() {
    video.begin_field(gpu.chip.display_registers());
    schedule();
}

}  // namespace psx::machine::detail
