// The panels that `play` draws over the world's picture. They use only rows of the screen that no message occupies.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "platform/runtime/session.hpp"
#include "tools/world/key_help.hpp"

namespace psx::cli {

/// What is empty is not drawn. Where room is short, the panels get it in this order.
struct OverlayPanels {
    std::string status;
    std::string error;
    std::vector<std::string> inspector;
    const KeyHelp* help = nullptr;
    /// Counts only if the help does not fit whole.
    unsigned help_page = 0;
};

class Overlay {
public:
    /// Draws over the frame that the session is showing. The next frame is not affected.
    void draw(runtime::Session& session, const OverlayPanels& panels);

private:
    std::unique_ptr<world::Scene> scene_ = std::make_unique<world::Scene>();
    std::unique_ptr<world::SceneBuilder> builder_ = std::make_unique<world::SceneBuilder>();
};

}  // namespace psx::cli
