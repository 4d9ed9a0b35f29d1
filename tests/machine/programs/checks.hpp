// A program that includes this file defines run_checks(), and calls EXPECT in it. Expected values come from psx-spx or
// from a calculation. At the end the program reports, as evidence in the format of the console build, the number of
// checks and then the line, the value and the expected value of each that failed. It prints with the kernel's putchar,
// which Mednafen shows without a kernel.
#pragma once

#include "platform/ps1/protocol/reports.hpp"
#include "tests/machine/programs/hardware.hpp"

#define EXPECT(actual, expected) expect(__LINE__, word(actual), word(expected), word(expected))
#define EXPECT_BETWEEN(actual, least, most) expect(__LINE__, word(actual), least, most)

extern "C" {
/// What the handler in start.S saw.
extern volatile struct { u32 cause, epc, bad_address, status; } last_exception;
extern const u32 bare_vector[2];
}

static void run_checks();

static u32 report[100];
static u32 report_words = 1;

[[gnu::noinline]] static void expect(u32 line, u32 actual, u32 least, u32 most) {
    ++report[0];
    if ((actual < least || actual > most) && report_words < 100) {
        report[report_words++] = line;
        report[report_words++] = actual;
        report[report_words++] = least;
    }
}

inline void take_exception_vector() {
    word_at(0x80000080) = bare_vector[0];
    word_at(0x80000084) = bare_vector[1];
    set_status_register(0x40000000);
}

inline bool same_text(u32 address, const char* expected) {
    const char* text = reinterpret_cast<const char*>(address);
    for (barrier(); *text == *expected && *text != 0; ++text) {
        ++expected;
    }
    return *text == *expected;
}

static void send_report(psx::ps1::Report kind, const u32* words, u32 count) {
    const auto put = [](char c) { KERNEL_B(0x3D, c); };
    put('\n');
    put(psx::ps1::kReportMark);
    put(static_cast<char>(kind));
    for (u32 i = 0; i < count; ++i) {
        put(' ');
        for (int shift = 28; shift >= 0; shift -= 4) {
            put("0123456789ABCDEF"[words[i] >> shift & 15]);
        }
    }
    put('\n');
}

extern "C" [[noreturn]] void program_main() {
    run_checks();
    set_status_register(0);
    const psx::ps1::Digest digest = psx::ps1::Digest::of({report, report_words});
    const u32 digest_words[2] = {digest.low, digest.high};
    send_report(psx::ps1::Report::kData, report, report_words);
    send_report(psx::ps1::Report::kDigest, digest_words, 2);
    while (true) {
        barrier();
    }
}
