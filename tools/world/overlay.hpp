#pragma once

#include <memory>
#include <string_view>

#include "platform/runtime/session.hpp"

namespace psx::cli {

/// The keys and a status line, drawn over the frame that a session is showing. The next frame is not affected.
class Overlay {
public:
    void draw(runtime::Session& session, bool help, std::string_view status);

private:
    std::unique_ptr<world::Scene> scene_ = std::make_unique<world::Scene>();
    std::unique_ptr<world::SceneBuilder> canvas_ = std::make_unique<world::SceneBuilder>();
};

}  // namespace psx::cli
