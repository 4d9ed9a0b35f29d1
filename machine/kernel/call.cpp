#include "machine/kernel/call.hpp"

#include "machine/halt.hpp"
#include "machine/io_map.hpp"

namespace psx::machine::detail::kernel {
namespace {

constexpr Clock kAccessClocks = 3;
/// Enough to copy all of RAM four times.
constexpr std::uint64_t kMostAccesses = 8 * kRamBytes;

/// A callee may use the first four words of its caller's frame. The return address follows, and then the locals.
constexpr std::uint32_t kFrameReturnAddress = 16, kFrameLocals = 20, kFrameBytes = kFrameLocals + 4 * Call::kFrameWords;

}  // namespace

void Call::crash(const std::string& cause) const {
    halt_with_crash("the kernel's " + std::string(name_) + " " + cause);
}

void Call::spend(std::uint64_t accesses) {
    console.clock += accesses * kAccessClocks;
    accesses_ += accesses;
    if (accesses_ > kMostAccesses) {
        crash("does not end: it was given a huge size, or a list that loops");
    }
}

template <class Value>
Value Call::load(std::uint32_t address) {
    spend(1);
    const std::uint8_t* const bytes = console.memory.readable(address);
    if (bytes == nullptr || address % sizeof(Value) != 0) {
        crash("was made to read the bad address " + hex(address));
    }
    return read_as<Value>(bytes);
}

template <class Value>
void Call::store(std::uint32_t address, Value value) {
    spend(1);
    std::uint8_t* const bytes = console.memory.writable(address);
    if (bytes == nullptr || address % sizeof(Value) != 0) {
        crash("was made to write to the bad address " + hex(address));
    }
    write_as(bytes, value);
    console.memory.note_writer(address, console.cpu.device_access_pc);
}

std::uint8_t Call::byte(std::uint32_t address) { return load<std::uint8_t>(address); }
std::uint32_t Call::word(std::uint32_t address) { return load<std::uint32_t>(address); }
void Call::set_byte(std::uint32_t address, std::uint32_t value) { store(address, static_cast<std::uint8_t>(value)); }
void Call::set_word(std::uint32_t address, std::uint32_t value) { store(address, value); }

std::string Call::text(std::uint32_t address, std::uint32_t most) {
    std::string result;
    for (std::uint8_t c = 0; result.size() < most && (c = byte(address)) != 0; ++address) {
        result.push_back(static_cast<char>(c));
    }
    return result;
}

void Call::set_text(std::uint32_t address, std::string_view text) {
    for (const char c : text) {
        set_byte(address++, static_cast<std::uint8_t>(c));
    }
    set_byte(address, 0);
}

void Call::set_bytes(std::uint32_t address, std::span<const std::uint8_t> bytes) {
    for (const std::uint8_t value : bytes) {
        set_byte(address++, value);
    }
}

void Call::fill(std::uint32_t address, std::uint32_t value, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        set_byte(address + i, value);
    }
}

void Call::copy(std::uint32_t to, std::uint32_t from, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        set_byte(to + i, byte(from + i));
    }
}

std::uint32_t Call::read_device(std::uint32_t address) { return read_io(console, address, 4).value_or(0); }

void Call::write_device(std::uint32_t address, std::uint32_t value) {
    spend(1);
    write_io(console, address, 4, value);
}

void Call::print(std::string_view text) {
    spend(text.size());
    for (const char c : text) {
        console.output.print(static_cast<std::uint8_t>(c));
    }
}

void Call::call_program(std::uint32_t function, Internal then) {
    r(kRa) = address_of(then);
    jump(function);
}

void Call::push_frame(std::uint32_t return_address) {
    r(kSp) -= kFrameBytes;
    set_word(r(kSp) + kFrameReturnAddress, return_address);
}

std::uint32_t Call::local(std::uint32_t index) { return word(r(kSp) + kFrameLocals + 4 * index); }
void Call::set_local(std::uint32_t index, std::uint32_t value) { set_word(r(kSp) + kFrameLocals + 4 * index, value); }

void Call::pop_frame() {
    r(kRa) = word(r(kSp) + kFrameReturnAddress);
    r(kSp) += kFrameBytes;
    jump(r(kRa));
}

}  // namespace psx::machine::detail::kernel
