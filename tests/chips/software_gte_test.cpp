// The register-level model. These expectations follow from the hardware manual; vectors_test.cpp has the console's.
#include "tests/support/catch.hpp"

#include <array>
#include <random>

#include <psxworld/gte/software_gte.hpp>

namespace psx::gte {
namespace {

using enum Register;

/// Words whose halves, or whole, sit where some sum or limit changes its behavior.
std::uint32_t edgy_word(std::mt19937& random) {
    constexpr std::array<std::uint32_t, 12> kHalves{0,      1,      0xFFFF, 0x7FFF, 0x8000, 0x8001,
                                                    0x1000, 0xF000, 0x3FFF, 0x4000, 0xC000, 0xBFFF};
    return kHalves[random() % kHalves.size()] << 16 | kHalves[random() % kHalves.size()];
}

/// Two signed halves of at most `bits` bits.
std::uint32_t small_halves(std::mt19937& random, unsigned bits) {
    const auto half = [&] { return static_cast<std::uint16_t>(static_cast<std::int16_t>(random()) >> (16 - bits)); };
    const std::uint32_t low = half();
    return low | std::uint32_t{half()} << 16;
}

/// From tame, where nothing saturates, to wild, where everything does.
void scramble(SoftwareGte& chip, std::mt19937& random) {
    const auto bits = static_cast<unsigned>(9 + random() % 8);
    const auto edginess = random() % 4 * 3;
    for (unsigned i = 0; i < kRegisterCount; ++i) {
        const Register reg = kVxy0 + i;
        const bool whole = (reg >= kTrx && reg <= kBfc && i % 8 >= 5) || reg == kOfx || reg == kOfy || reg == kDqb;
        if (reg == kIrgb) {
            continue;
        }
        if (random() % 10 < edginess) {
            chip.write(reg, edgy_word(random));
        } else if (whole) {
            const auto value = static_cast<std::int32_t>(random());
            chip.write(reg, value >> (random() % 2 == 0 ? 32 - bits : random() % 24));
        } else {
            chip.write(reg, small_halves(random, bits));
        }
    }
}

}  // namespace

TEST_CASE("the vectorized commands equal the plain datapath in every register") {
    const Opcode opcode =
        GENERATE(Opcode::kRtps, Opcode::kRtpt, Opcode::kMvmva, Opcode::kNcs, Opcode::kNct, Opcode::kNccs, Opcode::kNcct,
                 Opcode::kNcds, Opcode::kNcdt, Opcode::kNclip, Opcode::kAvsz3, Opcode::kAvsz4);
    std::mt19937 random(static_cast<unsigned>(opcode));
    SoftwareGte fast;
    int unflagged = 0;
    for (int round = 0; round < 8000; ++round) {
        scramble(fast, random);
        SoftwareGte plain = fast;
        // Each command also runs on what the last left behind.
        for (const auto modes : {random(), (random() & ~0x400U) | 0x80000, random() | 0x80000}) {
            const std::uint32_t word =
                static_cast<std::uint32_t>(modes & 0x1FFFFC0) | static_cast<std::uint32_t>(opcode);
            fast.execute(word);
            plain.execute_reference(word);
            if (fast != plain) {
                FAIL("round " << round << ", command " << std::hex << word);
            }
            unflagged += plain.read(kFlag) == 0 ? 1 : 0;
        }
    }
    // The inputs reach both ordinary results and limits.
    CHECK(unflagged > 20);
    CHECK(unflagged < 23900);
}

TEST_CASE("the vectorized divider equals the plain one at every depth") {
    SoftwareGte fast;
    fast.write(kDqa, 1);  // MAC0 is then the quotient.
    for (std::uint32_t depth = 0; depth <= 0x10000; ++depth) {
        for (const std::uint32_t distance : {320U, 2 * depth - 1, 2 * depth, depth * 40503}) {
            fast.write(kTrz, depth);
            fast.write(kH, distance);
            for (const Opcode opcode : {Opcode::kRtps, Opcode::kRtpt}) {
                SoftwareGte plain = fast;
                fast.execute(command_word(opcode));
                plain.execute_reference(command_word(opcode));
                if (fast != plain) {
                    FAIL(distance << " / " << depth);
                }
            }
        }
    }
    CHECK(fast.read(kSz3) == 0xFFFF);
}

TEST_CASE("the divider is the hardware's approximation") {
    const auto quotient = [](std::uint32_t distance, std::uint32_t depth) {
        SoftwareGte chip;
        chip.write(kH, distance);
        chip.write(kTrz, depth);
        chip.write(kDqa, 1);
        chip.execute(command_word(Opcode::kRtps));
        return std::pair(chip.read(kMac0), (chip.read(kFlag) & flag::kDivideOverflow) != 0);
    };
    CHECK(quotient(256, 1024) == std::pair(0x4000U, false));
    CHECK(quotient(200, 100) == std::pair(0x1FFFFU, true));
    CHECK(quotient(0, 0) == std::pair(0x1FFFFU, true));
    // The manual's two cases that reach 20000h and are limited without a flag.
    CHECK(quotient(0xFE3F, 0x7F20) == std::pair(0x1FFFFU, false));
    CHECK(quotient(0xF015, 0x780B) == std::pair(0x1FFFFU, false));
}

TEST_CASE("registers have their side effects") {
    SoftwareGte chip;
    const auto after_writing = [&chip](Register reg, std::uint32_t value) {
        chip.write(reg, value);
        return chip.read(reg);
    };
    CHECK(after_writing(kVz1, 0x12348000) == 0xFFFF8000);
    CHECK(after_writing(kH, 0x8000) == 0xFFFF8000);
    CHECK(after_writing(kSz2, 0x12348000) == 0x8000);
    CHECK(after_writing(kFlag, 0xFFFFFFFF) == 0xFFFFF000);
    CHECK(after_writing(kFlag, 0x80781000) == 0x00781000);

    for (const std::uint32_t point : {1, 2, 3, 4}) {
        CHECK(after_writing(kSxyp, point) == point);
    }
    CHECK(chip.read(kSxy0) == 2);
    CHECK(chip.read(kSxy1) == 3);

    chip.write(kIrgb, 1 | 2 << 5 | 31 << 10);
    CHECK(chip.read(kIr3) == 0xF80);
    chip.write(kIr1, 0x8000);
    chip.write(kIr2, 0x7000);
    CHECK(after_writing(kOrgb, 1) == (31 << 5 | 31 << 10));

    chip.write(kLzcs, 0x00010000);
    CHECK(after_writing(kLzcr, 1) == 15);
    chip.write(kLzcs, 0xFFFFFFFF);
    CHECK(chip.read(kLzcr) == 32);
}

TEST_CASE("MVMVA has its two faulty modes") {
    SoftwareGte chip;
    chip.write(kRt11Rt12, 2 | 3 << 16);
    chip.write(kRt13Rt21, 5 | 7 << 16);
    chip.write(kRt22Rt23, 11 | 13 << 16);
    chip.write(kVxy0, 1 | 10 << 16);
    chip.write(kVz0, 100);
    chip.write(kRgbc, 1);
    chip.write(kIr0, 9);
    chip.write(kRfc, 8);

    chip.execute(mvmva_word(MatrixOperand::kRotation, VectorOperand::kV0, OffsetOperand::kFarColor, Shift::kNone));
    CHECK(chip.read(kMac1) == 3 * 10 + 5 * 100);
    CHECK(chip.read(kFlag) == (flag::kError | flag::kIr1Saturated));  // From the lost 8 * 4096 + 2 * 1.

    chip.execute(mvmva_word(MatrixOperand::kGarbage, VectorOperand::kV0, OffsetOperand::kNone, Shift::kNone));
    CHECK(chip.read(kMac1) == -16 * 1 + 16 * 10 + 9 * 100);
    CHECK(chip.read(kMac2) == 5 * 111);
    CHECK(chip.read(kMac3) == 11 * 111);
}

TEST_CASE("an undocumented opcode only clears FLAG") {
    std::mt19937 random(4);
    SoftwareGte chip;
    scramble(chip, random);
    chip.write(kFlag, 0);
    const SoftwareGte before = chip;
    chip.write(kFlag, flag::kDivideOverflow);
    chip.execute(0x02);
    CHECK(chip == before);
}

}  // namespace psx::gte
