#include "tools/web/live_frames.hpp"

#include <fmt/format.h>

#include <psxworld/golden/recordings/player.hpp>
#include "platform/display/controls.hpp"
#include "platform/runtime/pad_track.hpp"
#include "tools/web/frame_views.hpp"

namespace psx::web {

world::Pad pad_of(const Json& request) {
    display::Controls controls;
    controls.add_game_pad(runtime::parse_pad(request.at("pad").get<std::string>()));
    return controls.pad;
}

Reply frame_reply(const gpu::Gpu& gpu, std::uint32_t frame, std::uint32_t scripted_frames,
                  std::chrono::microseconds duration) {
    return {{{"frame", frame},
             {"scriptedFrames", frame <= scripted_frames ? scripted_frames : 0},
             {"microseconds", duration.count()},
             {"hash", fmt::format("{:016x}", golden::display_picture(gpu).hash())}},
            picture_of(gpu.vram(), gpu::display_area(gpu))};
}

}  // namespace psx::web
