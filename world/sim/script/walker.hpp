// The first half of running a section: finding the list of actions that applies.
#pragma once

#include <cstdint>
#include <optional>

#include "world/sim/script/machine.hpp"

namespace psx::world {

inline constexpr const char* kNoSuchSlot = "a script names a window slot that does not exist; they are 0 to 12";

/// A place in a section, which can neither leave it nor go round for ever.
class ScriptCursor {
public:
    ScriptCursor(Bytes section, PartReporter report) : section_(section), report_(report) {}

    /// `source` is the offset of the table entry or of the jump. These report a fault and then return false.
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

    /// Of the instruction fetched last.
    std::uint32_t offset() const { return next_ - kInstructionBytes; }

private:
    /// Lets scripts that share a long tail all be walked, in a small section too.
    static constexpr std::size_t kSpareSteps = 8192;

    bool give_up() const;

    Bytes section_;
    PartReporter report_;
    std::uint32_t next_ = 0;
    /// A script may take four steps for each instruction of its section, and all together not many more.
    std::size_t steps_left_ = 0;
    std::size_t shared_steps_ = section_.size() + kSpareSteps;
};

class Walker {
public:
    Walker(const Machine& machine, Section section, std::optional<Square> wildcard = {});

    /// The offset of the first action of the next script that has a list to run.
    std::optional<std::uint32_t> next_list();

private:
    enum class Ending : std::uint8_t { kFoundList, kNextScript, kStop, kFault };

    Ending walk_script();

    const Machine& machine_;
    Section section_;
    std::optional<Square> wildcard_;
    OffsetList table_;
    ScriptCursor cursor_;
    std::size_t next_script_ = 0;
};

}  // namespace psx::world
