// psxworld gpu dis
#include <fmt/format.h>
#include <memory>

#include "golden/recordings/describe.hpp"
#include "tools/golden/commands.hpp"
#include "tools/golden/frame_input.hpp"

namespace psx::cli {
namespace {

struct DisArguments {
    std::filesystem::path file;
    std::optional<std::int64_t> frame;
    GameArguments game;
};

std::string address_column(std::optional<std::uint32_t> link) { return link ? fmt::format("@{:06X}  ", *link) : ""; }
std::string label_column(const std::string& label) { return label.empty() ? "" : fmt::format("\"{}\"  ", label); }

/// A recording has more to list than a GPU ever sees, such as notes and expectations, so its steps are read directly.
void list_recording(const FrameInput& input, std::optional<std::int64_t> only) {
    golden::StepReader steps(input.path());
    golden::LabelReader labels;
    std::int64_t headed = only.value_or(0) - 1;
    while (const golden::Step* step =
               steps.frames() <= only.value_or(golden::FrameRange::kEnd) ? steps.next() : nullptr) {
        const bool is_gp0 = step->kind == golden::Event::Kind::kGp0;
        if (step->kind == golden::Event::Kind::kCase) {
            labels.clear();
        }
        if ((is_gp0 && labels.take(step->command[0])) || step->frame < only.value_or(0)) {
            continue;
        }
        if (step->frame > headed) {
            fmt::print("frame {}\n", ++headed);
        }
        fmt::print("{:>6}  {:<14}  {}{}{}\n", step->is_command() ? std::to_string(step->number) : "",
                   step->place.text(), address_column(step->link), label_column(is_gp0 ? labels.text() : ""),
                   golden::describe_step(*step));
    }
}

class CommandLister final : public golden::CommandObserver {
    void on_watched_command(const gpu::ObservedCommand& command) override {
        const golden::SentCommand sent = name_command(command);
        fmt::print("{:>6}  {:<40}  {}{}{}\n", sent.number, sent.origin, address_column(sent.link),
                   label_column(sent.label), sent.description());
    }
    void on_watched_gp1(std::uint32_t word) override {
        fmt::print("{:>6}  {:<40}  {}\n", command_number(), "", golden::describe_gp1(word));
    }
};

ExitStatus list_commands(const DisArguments& arguments) {
    const FrameInput input(arguments.file, arguments.game);
    return input.run([&] {
        if (arguments.frame) {
            input.require_frame(*arguments.frame);
        }
        if (input.scenario() == nullptr) {
            list_recording(input, arguments.frame);
        } else {
            const std::int64_t frame = arguments.frame.value_or(input.scenario()->frames);
            const std::unique_ptr<golden::FrameSource> source = input.open();
            fmt::print("frame {}\n", frame);
            CommandLister().watch(*source, {frame, frame});
        }
        return ExitStatus::kFine;
    });
}

}  // namespace

void add_dis_command(Command& gpu) {
    auto asked = std::make_shared<DisArguments>();
    Command command = gpu.command("dis", "List the commands, decoded");
    command.input("FILE", asked->file, "A stream, a dump or a scenario").required();
    command.option("--frame", asked->frame, "Only this frame; for a scenario the default is its last")
        .between(0, golden::FrameRange::kEnd)
        .value_name("N");
    asked->game.add_to(command);
    command.runs([asked] { return list_commands(*asked); });
}

}  // namespace psx::cli
