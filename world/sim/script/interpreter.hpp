// Running a script section has two halves. This is the first: going through the scripts' guards and branches to find
// the list of actions that applies. scripts.hpp has the second, which runs the list.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/script/script_context.hpp"

namespace psx::world {

inline constexpr const char* kNoSuchWindow = "a script names a window slot that does not exist; they are 0 to 12";

/// A place in a script section. The cursor can neither leave the section nor loop for ever. The game checks neither.
/// [ours]
class ScriptCursor {
public:
    ScriptCursor(Bytes section, PartReporter report) : section_(section), report_(report) {}

    /// `source` is the offset of the table entry or of the jump. On a fault, these three report it and return false.
    bool start(std::uint32_t offset, std::uint32_t source);
    bool jump(std::uint32_t offset, std::uint32_t source);
    bool fetch(Instruction& instruction) {
        if (next_ + kInstructionBytes > section_.size() || steps_left_ == 0) {
            return give_up();
        }
        --steps_left_;
        const std::uint8_t* bytes = &section_[next_];
        instruction = {static_cast<Op>(bytes[0] | bytes[1] << 8), static_cast<std::uint16_t>(bytes[2] | bytes[3] << 8)};
        next_ += kInstructionBytes;
        return true;
    }

    /// The offset of the instruction that was fetched last.
    std::uint32_t offset() const { return next_ - kInstructionBytes; }

private:
    /// Steps that the scripts may take beyond the size of their section, since many scripts can share one long tail.
    static constexpr std::size_t kSpareSteps = 8192;

    bool give_up() const;

    Bytes section_;
    PartReporter report_;
    std::uint32_t next_ = 0;
    /// One script may take four steps for each instruction of the section. All scripts together may take kSpareSteps
    /// more.
    std::size_t steps_left_ = 0;
    std::size_t shared_steps_ = section_.size() + kSpareSteps;
};

/// Goes through the scripts of a section in the order of its table. [klavierworks] [memoria]
class Interpreter {
public:
    Interpreter(const ScriptContext& world, Section section, std::optional<Square> wildcard = {});

    /// The offset of the first action of the next script that has a list to run.
    std::optional<std::uint32_t> next_list();

private:
    enum class Ending : std::uint8_t { kFoundList, kNextScript, kStop, kFault };

    Ending scan_script();

    const ScriptContext& world_;
    Section section_;
    std::optional<Square> wildcard_;
    OffsetList table_;
    ScriptCursor cursor_;
    std::size_t next_script_ = 0;
};

}  // namespace psx::world
