#include "tools/run/load_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace psx::cli {
namespace {

double percent(std::uint64_t part, std::uint64_t whole) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

}  // namespace

void LoadReport::add(const machine::FrameLoad& load) {
    busy_blanks_ = load.busy_at_blank ? busy_blanks_ + 1 : 0;
    rows_.push_back({load, busy_blanks_ >= interval_});
}

/// Such as "3 late frames: 1-2, 40".
std::string LoadReport::late_frames() const {
    const auto count = std::ranges::count_if(rows_, &Row::late);
    std::string text = count == 0 ? "no late frames" : fmt::format("{} late frame{}:", count, count == 1 ? "" : "s");
    const char* separator = " ";
    for (auto first = std::ranges::find_if(rows_, &Row::late); first != rows_.end();) {
        const auto end = std::ranges::find_if_not(first, rows_.end(), &Row::late);
        text += fmt::format("{}{}", std::exchange(separator, ", "), first - rows_.begin() + 1);
        text += end - first > 1 ? fmt::format("-{}", end - rows_.begin()) : "";
        first = std::ranges::find_if(end, rows_.end(), &Row::late);
    }
    return text;
}

std::string LoadReport::text() const {
    std::string text = "frame  CPU clocks     CPU  GPU clocks     GPU\n";
    std::uint64_t clocks = 0, cpu = 0, gpu = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const machine::FrameLoad& load = rows_[i].load;
        text += fmt::format("{:5}  {:10}  {:5.1f}%  {:10}  {:5.1f}%{}\n", i + 1, load.cpu_clocks,
                            percent(load.cpu_clocks, load.clocks), load.gpu_clocks,
                            percent(load.gpu_clocks, load.clocks), rows_[i].late ? "  late" : "");
        clocks += load.clocks;
        cpu += load.cpu_clocks;
        gpu += load.gpu_clocks;
    }
    return text + fmt::format("mean load: CPU {:.1f}%, GPU {:.1f}%; {}\n", percent(cpu, clocks), percent(gpu, clocks),
                              late_frames());
}

}  // namespace psx::cli
