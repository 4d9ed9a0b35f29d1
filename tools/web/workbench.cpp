#include "tools/web/workbench.hpp"

#include <new>
#include <stdexcept>
#include <utility>

#include "platform/display/bindings.hpp"
#include "platform/files/text.hpp"
#include "tools/game_options/places.hpp"

namespace psx::web {
namespace {

/// What a pointer or an optional holds, for a request that needs it.
auto& opened(auto& holder) {
    if (!holder) {
        throw std::logic_error("the request came before anything was opened for it");
    }
    return *holder;
}

/// What the page offers in its lists, and which keys do what.
Json choices() {
    Json all = {{"version", PSXWORLD_VERSION}, {"instructionSet", gpu::Gpu().instruction_set()}};
    for (const display::Binding& binding : display::default_bindings()) {
        for (const display::Key key : binding.keys) {
            all["keys"][std::string(binding.action)].push_back(display::key_name(key));
        }
    }
    for (const runtime::NamedView& view : runtime::views()) {
        all["views"].push_back(view.name);
    }
    return all;
}

}  // namespace

Reply Workbench::answer(std::string_view request) {
    try {
        return carry_out(Json::parse(request));
    } catch (const std::bad_alloc&) {
        return {{{"error", "there is not enough memory for this input"}}};
    } catch (const std::exception& error) {
        return {{{"error", files::printable_lines(error.what())}}};
    }
}

Reply Workbench::carry_out(const Json& request) {
    const std::string work = request.at("do");
    if (work == "begin") {
        const std::string folder = request.at("folder");
        unpack_demo(request.at("packed").get<std::string>(), folder);
        demo_.emplace(folder);
        return {choices()};
    }
    if (work == "open") {
        return open(request);
    }
    if (work == "openDemo") {
        return open_world(opened(demo_), Json::object(), std::nullopt);
    }
    if (work == "startWorld") {
        return open_world(opened(files_), request, std::nullopt);
    }
    if (work == "playWorld") {
        return play_world(request);
    }
    if (work == "save") {
        const std::optional<world::SaveData> data = opened(world_).session().save_as_from_menu();
        return {{{"saved", data ? save(*data) : Json()}}};
    }
    if (work == "restartProgram") {
        return open_program(opened(program_).restarted(request));
    }
    if (work == "playProgram") {
        return opened(program_).run_frame(request);
    }
    if (work == "inspectWorld") {
        return open_inspection({"The world", opened(world_).recent_frames()});
    }
    if (work == "inspectProgram") {
        return open_inspection({opened(program_).name(), opened(program_).recent_frames()});
    }
    if (work == "readOn") {
        return opened(inspection_).read_on(request);
    }
    for (const auto& [name, ask] : {std::pair{"look", &Inspection::look},
                                    {"pixel", &Inspection::pixel},
                                    {"findCommand", &Inspection::find_command},
                                    {"costs", &Inspection::costs}}) {
        if (work == name) {
            return (opened(inspection_).*ask)(request);
        }
    }
    throw std::invalid_argument("there is no request " + files::in_quotes(work));
}

Reply Workbench::open(const Json& request) {
    const auto names = request.at("paths").get<std::vector<std::string>>();
    DroppedFiles dropped = sort_dropped_files({names.begin(), names.end()});
    if (request.value("compare", false)) {
        if (dropped.recordings.size() != 1 || opened(inspection_).recordings().empty()) {
            throw std::invalid_argument("a recording can be compared only with one other recording");
        }
        dropped.recordings.insert(dropped.recordings.begin(), opened(inspection_).recordings()[0]);
    }
    if (!dropped.recordings.empty()) {
        return open_inspection(Inspection(dropped.recordings));
    }
    std::optional<runtime::Scenario> scenario;
    if (!dropped.scenario.empty()) {
        scenario = runtime::load_scenario(dropped.scenario, cli::places());
    }
    if (scenario && scenario->program) {
        return open_program({*scenario, true});
    }
    if (!dropped.program.program.empty()) {
        return open_program({{.program = runtime::ScenarioProgram{dropped.program}}, false});
    }
    WorldFiles files = opened(files_).with(dropped);
    const Json start = files.usual_start();
    return open_world(std::move(files), start, scenario);
}

Reply Workbench::open_world(WorldFiles files, const Json& start, const std::optional<runtime::Scenario>& scenario) {
    const world::Start chosen = files.choose_start(scenario ? Json::object() : start);
    world_ = std::make_unique<LiveWorld>(files.game(), scenario.value_or(runtime::Scenario{.start = chosen}),
                                         scenario.has_value());
    return {{{"opened", "world"}, {"world", files_.emplace(std::move(files)).describe()}}};
}

Reply Workbench::open_program(LiveProgram program) {
    return {{{"opened", "program"}, {"program", program_.emplace(std::move(program)).describe()}}};
}

Reply Workbench::open_inspection(Inspection inspection) {
    return {{{"opened", "inspection"}, {"inspection", inspection_.emplace(std::move(inspection)).describe()}}};
}

Reply Workbench::play_world(const Json& request) {
    Reply reply = opened(world_).run_frame(request);
    const std::optional<world::SaveData> data = world_->saved_from_menu();
    reply.fields["saved"] = data ? save(*data) : Json();
    return reply;
}

Json Workbench::save(const world::SaveData& data) {
    const files::Bytes bytes = opened(files_).write_save(data);
    return {{"bytes", bytes}, {"world", opened(files_).describe()}};
}

}  // namespace psx::web
