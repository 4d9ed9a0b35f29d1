// The script bytecode. docs/script-opcodes.md says what each instruction means. [wiki]
#pragma once

#include <array>
#include <cstdint>

#include "world/data/bytes.hpp"

namespace psx::world {

enum class Op : std::uint16_t {
    kGuard = 0xFF01,
    kStoryFrom = 0xFF02,
    kStoryBelow = 0xFF03,
    kBody = 0xFF04,
    kEndList = 0xFF05,
    kSegment = 0xFF06,
    kSquare = 0xFF07,
    kField = 0xFF08,
    kVehicle = 0xFF09,
    kIf = 0xFF0A,
    kThen = 0xFF0B,
    kElseIf = 0xFF0C,
    kElse = 0xFF0D,
    kJump = 0xFF0E,
    kXBelow = 0xFF0F,
    kYBelow = 0xFF10,
    kXAbove = 0xFF11,
    kYAbove = 0xFF12,
    kSpawn = 0xFF13,
    kSpawnToo = 0xFF14,
    kStation = 0xFF15,
    kEndScript = 0xFF16,
    kSees = 0xFF17,
    kTakingOff = 0xFF18,
    kLanding = 0xFF19,
    kTouches = 0xFF1A,
    kTouchesProp = 0xFF1B,
    kFaces = 0xFF1C,
    kFacesProp = 0xFF1D,
    kNever = 0xFF1E,
    kShow = 0xFF1F,
    kPressed = 0xFF20,
    kStoodOnTrigger = 0xFF21,
    kTriangle = 0xFF22,
    kAsk = 0xFF23,
    kClose = 0xFF24,
    kContext = 0xFF25,
    kSetContext = 0xFF26,
    kBit = 0xFF27,
    kSetBit = 0xFF28,
    kAnswered = 0xFF29,
    kAnswer = 0xFF2A,
    kBattle = 0xFF2B,
    kWindow = 0xFF2C,
    kVarEquals = 0xFF2D,
    kSetVar = 0xFF2E,
    kRandom = 0xFF2F,
    kVarBelow = 0xFF30,  ///< above, under the reference rules
    kVarAbove = 0xFF31,  ///< below, under the reference rules
    kOnTrigger = 0xFF32,
    kGround = 0xFF33,
    kLastBattle = 0xFF34,
    kBattleResult = 0xFF35,
    kConsume = 0xFF36,
    kGive = 0xFF37,
    kMoving = 0xFF38,
    kBattleFlag = 0xFF39,
};

enum class OpKind : std::uint8_t { kUnknown, kControl, kCondition, kAction };

namespace detail {

inline constexpr auto kOpKinds = [] {
    std::array<OpKind, static_cast<std::uint8_t>(Op::kBattleFlag) + 1> kinds{};
    kinds.fill(OpKind::kCondition);
    kinds[0] = OpKind::kUnknown;
    for (const Op op :
         {Op::kGuard, Op::kBody, Op::kEndList, Op::kIf, Op::kThen, Op::kElseIf, Op::kElse, Op::kJump, Op::kEndScript}) {
        kinds[static_cast<std::uint8_t>(op)] = OpKind::kControl;
    }
    for (const Op op : {Op::kField, Op::kSpawn, Op::kSpawnToo, Op::kStation, Op::kShow, Op::kAsk, Op::kClose,
                        Op::kSetContext, Op::kSetBit, Op::kBattle, Op::kSetVar, Op::kConsume, Op::kGive}) {
        kinds[static_cast<std::uint8_t>(op)] = OpKind::kAction;
    }
    return kinds;
}();

}  // namespace detail

inline constexpr std::uint32_t kInstructionBytes = 4;
/// How many records the game's table of field entrances has.
inline constexpr std::uint16_t kEntrances = 72;
inline constexpr std::uint16_t kAnyButton = 0xFFFF;

struct Instruction {
    Op op{0};
    std::uint16_t arg = 0;

    static constexpr Instruction at(Bytes section, std::uint32_t offset) {
        return {static_cast<Op>(read_u16(section, offset)), read_u16(section, offset + 2)};
    }

    /// The argument as two bytes.
    constexpr std::uint8_t low() const { return static_cast<std::uint8_t>(arg); }
    constexpr std::uint8_t high() const { return static_cast<std::uint8_t>(arg >> 8); }

    constexpr OpKind kind() const {
        const std::uint32_t index = static_cast<std::uint32_t>(op) ^ 0xFF00;
        return index < detail::kOpKinds.size() ? detail::kOpKinds[index] : OpKind::kUnknown;
    }

    /// The message window that the instruction names, or -1.
    constexpr int slot() const {
        if (op == Op::kShow || op == Op::kAsk || op == Op::kWindow) {
            return low();
        }
        return op == Op::kClose || op == Op::kAnswered ? arg : -1;
    }

    constexpr bool operator==(const Instruction&) const = default;
};

}  // namespace psx::world
