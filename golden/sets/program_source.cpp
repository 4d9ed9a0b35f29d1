#include "golden/sets/program_source.hpp"

#include <utility>

#include "platform/files/terminal.hpp"
#include "platform/program/session.hpp"

namespace psx::golden {
namespace {

class ProgramSource final : public FrameSource {
public:
    ProgramSource(const runtime::Scenario& scenario, const program::Settings& settings, const gpu::Options& options,
                  bool warns)
        : scenario_(scenario),
          program_(program::load_program(settings)),
          session_(program_, {.gpu = options, .trace_packets = true}),
          warns_(warns) {}

    gpu::Gpu& gpu() override { return session_.machine().gpu(); }
    std::string origin_of(std::optional<std::uint32_t> packet_address) override {
        return session_.origin_of(packet_address);
    }

    bool run_frame() override {
        if (session_.frame() == scenario_.frames) {
            return false;
        }
        session_.step(scenario_.pads.at(session_.frame() + 1));
        session_.machine().take_tty();
        const std::optional<machine::Stop>& stop = session_.machine().stop();
        if (stop && stop->kind != machine::Stop::Kind::kExit && std::exchange(warns_, false)) {
            const std::string report = session_.describe_stop();
            files::print_warning(program_.name + ": " + report.substr(0, report.find('\n')));
        }
        return true;
    }

private:
    const runtime::Scenario& scenario_;
    program::LoadedProgram program_;
    program::Session session_;
    bool warns_;
};

}  // namespace

std::unique_ptr<FrameSource> open_program_source(const runtime::Scenario& scenario,
                                                 const runtime::ScenarioProgram& program, const gpu::Options& options,
                                                 bool warns) {
    return std::make_unique<ProgramSource>(scenario, program.settings, options, warns);
}

}  // namespace psx::golden
