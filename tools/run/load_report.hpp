// How busy the CPU and the GPU were in each frame of a program, and which frames were late.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <psxworld/machine/machine.hpp>

namespace psx::cli {

class LoadReport {
public:
    /// `interval` is the number of vertical blanks that the program allows itself for a picture: 1 at 60 a second.
    explicit LoadReport(std::uint32_t interval) : interval_(interval) {}

    void add(const machine::FrameLoad& load);
    /// A line for each frame, and then a summary.
    std::string text() const;

private:
    struct Row {
        machine::FrameLoad load;
        bool late = false;
    };

    std::string late_frames() const;

    std::uint32_t interval_;
    /// How many vertical blanks in a row have found the program still at work.
    std::uint32_t busy_blanks_ = 0;
    std::vector<Row> rows_;
};

}  // namespace psx::cli
