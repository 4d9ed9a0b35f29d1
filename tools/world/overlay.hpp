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
    std::unique_ptr<world::Canvas> canvas_ = std::make_unique<world::Canvas>();
};

}  // namespace psx::cli
