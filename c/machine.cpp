#include <psxworld/c/machine.h>

#include <algorithm>
#include <cstdio>
#include <new>
#include <stdexcept>

#include <psxworld/machine/machine.hpp>
#include "c/gpu_handle.hpp"

struct psx_machine {
    psx::machine::Machine console;
    /// Printed, and not yet read.
    std::string tty;
};

namespace {

namespace button = psx::machine::button;

static_assert(PSX_PAD_SELECT == button::kSelect && PSX_PAD_UP == button::kUp && PSX_PAD_L2 == button::kL2 &&
              PSX_PAD_SQUARE == button::kSquare);

/// Turns the failure of an allocation into a result.
psx_result allocating(auto action) {
    try {
        action();
        return PSX_OK;
    } catch (const std::bad_alloc&) {
        return PSX_ERROR_MEMORY;
    }
}

psx::machine::Options options_of(unsigned flags) {
    psx::machine::Options options;
    options.region = (flags & PSX_MACHINE_PAL) != 0 ? psx::machine::Region::kPal : psx::machine::Region::kNtsc;
    options.controllers.fill(psx::machine::Controller::kDigital);
    options.timed_gpu = (flags & PSX_MACHINE_TIMED_GPU) != 0;
    return options;
}

psx_machine_state state_of(psx::machine::Stop::Kind kind) {
    using Kind = psx::machine::Stop::Kind;
    if (kind == Kind::kExit) {
        return PSX_MACHINE_EXITED;
    }
    return kind == Kind::kCrash ? PSX_MACHINE_CRASHED : PSX_MACHINE_UNSUPPORTED;
}

}  // namespace

psx_result psx_machine_create(const void* file, size_t size, unsigned flags, psx_machine** machine, char* cause,
                              size_t cause_size) {
    const auto refuse = [=](const char* text) {
        if (cause != nullptr) {
            std::snprintf(cause, cause_size, "%s", text);
        }
        return PSX_ERROR_ARGUMENT;
    };
    if (file == nullptr || machine == nullptr || (flags & ~unsigned{PSX_MACHINE_PAL | PSX_MACHINE_TIMED_GPU}) != 0) {
        return refuse(psx_result_text(PSX_ERROR_ARGUMENT));
    }
    try {
        return allocating([=] {
            const psx::machine::Program program =
                psx::machine::read_executable({static_cast<const std::uint8_t*>(file), size});
            *machine = new psx_machine{psx::machine::Machine(program, options_of(flags))};
        });
    } catch (const psx::machine::LoadError& error) {
        return refuse(error.what());
    } catch (const std::invalid_argument& error) {
        return refuse(error.what());  // PSXWORLD_SIMD names an instruction set that this CPU lacks.
    }
}

void psx_machine_destroy(psx_machine* machine) { delete machine; }

psx_result psx_machine_set_buttons(psx_machine* machine, int port, uint16_t buttons) {
    if (machine == nullptr || port < 0 || port > 1) {
        return PSX_ERROR_ARGUMENT;
    }
    machine->console.set_pad(port, {buttons});
    return PSX_OK;
}

psx_result psx_machine_run_frame(psx_machine* machine) {
    if (machine == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    return allocating([machine] {
        machine->console.run_frame();
        machine->tty += machine->console.take_tty();
    });
}

psx_machine_status psx_machine_get_status(const psx_machine* machine) {
    const std::optional<psx::machine::Stop>& stop = machine->console.stop();
    const std::uint32_t pc = machine->console.registers().pc;
    if (!stop) {
        return {PSX_MACHINE_RUNNING, 0, pc, ""};
    }
    return {state_of(stop->kind), stop->exit_code, pc, stop->cause.c_str()};
}

size_t psx_machine_read_tty(psx_machine* machine, char* text, size_t capacity) {
    const std::size_t count = machine->tty.copy(text, capacity);
    machine->tty.erase(0, count);
    return count;
}

psx_result psx_machine_read_ram(const psx_machine* machine, uint32_t address, void* bytes, size_t size) {
    constexpr std::uint32_t kOutsideMirrors = 0x1F800000;
    const std::size_t offset = address % psx::machine::kRamBytes;
    if (machine == nullptr || bytes == nullptr || (address & kOutsideMirrors) != 0 ||
        size > psx::machine::kRamBytes - offset) {
        return PSX_ERROR_ARGUMENT;
    }
    std::ranges::copy(machine->console.ram().subspan(offset, size), static_cast<std::uint8_t*>(bytes));
    return PSX_OK;
}

psx_result psx_machine_copy_gpu(const psx_machine* machine, psx_gpu* gpu) {
    if (machine == nullptr || gpu == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    return allocating([=] { gpu->chip.restore(machine->console.gpu().state()); });
}

psx_result psx_machine_snapshot(const psx_machine* machine, psx_machine** snapshot) {
    if (machine == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    return allocating([=] { *snapshot = new psx_machine(*machine); });
}

psx_result psx_machine_restore(psx_machine* machine, const psx_machine* snapshot) {
    if (machine == nullptr || snapshot == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    return allocating([=] { *machine = psx_machine(*snapshot); });
}
