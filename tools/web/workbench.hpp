// All that the web page does, behind one call. The page's script only passes on the user's input and shows the replies.
// Nothing here needs a browser, so the tests also run it natively. Warnings go to standard error, as in a terminal.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/web/inspection.hpp"
#include "tools/web/live_program.hpp"
#include "tools/web/live_world.hpp"
#include "tools/web/world_files.hpp"

namespace psx::web {

class Workbench {
public:
    /// The request's `do` names the work. It never throws: a failure gives a reply with an `error`, which is the
    /// message that the psxworld program would print, and whatever was open stays open.
    Reply answer(std::string_view request);

private:
    Reply carry_out(const Json& request);
    Reply open(const Json& request);
    Reply open_world(WorldFiles files, const Json& start, const std::optional<runtime::Scenario>& scenario);
    Reply open_program(LiveProgram program);
    Reply open_inspection(Inspection inspection);
    Reply play_world(const Json& request);
    Json save(const world::SaveData& data);

    std::optional<WorldFiles> demo_, files_;
    std::unique_ptr<LiveWorld> world_;
    std::optional<LiveProgram> program_;
    std::optional<Inspection> inspection_;
};

}  // namespace psx::web
