#include "tests/bench/gpu/workload.hpp"

#include <utility>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/platform/files/input_error.hpp>

namespace psx::bench {

Workload load_workload(const std::filesystem::path& path) {
    const std::string file_name = path.filename().string();
    Workload workload{file_name.substr(0, file_name.find('.', 1))};
    golden::StepReader reader(path);
    Frame frame(1);
    while (const golden::Step* step = reader.next()) {
        if (step->kind == golden::Event::Kind::kGp0) {
            if (!frame.back().gp1.empty()) {
                frame.emplace_back();
            }
            frame.back().gp0.insert(frame.back().gp0.end(), step->words.begin(), step->words.end());
        } else if (step->kind == golden::Event::Kind::kGp1) {
            // The display ranges do not affect drawing, and some values crash plugins that have no window.
            if (const std::uint32_t command = step->words[0] >> 24; command != 6 && command != 7) {
                frame.back().gp1.push_back(step->words[0]);
            }
        } else if (step->kind == golden::Event::Kind::kFrame) {
            (workload.set_up.empty() ? workload.set_up : workload.frames.emplace_back()) =
                std::exchange(frame, Frame(1));
        }
    }
    if (workload.frames.empty()) {
        throw files::InputError(path.string(), "the end", "a workload needs a frame of set-up and at least one more");
    }
    return workload;
}

}  // namespace psx::bench
