// A program for the kernel's Exec and LoadExec to start. It returns its first argument plus one, and stores that too.
#include "tests/machine/programs/hardware.hpp"

extern "C" u32 program_main(u32 number, u32* mailbox) {
    if (mailbox != nullptr) {
        *mailbox = number + 1;
    }
    return number + 1;
}
