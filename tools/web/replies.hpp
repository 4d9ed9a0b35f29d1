// What the C++ side sends to the page. platform/web/protocol.d.ts declares each request and its reply.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include <psxworld/golden/pictures/picture.hpp>

namespace psx::web {

using Json = nlohmann::json;

struct Reply {
    Json fields = Json::object();
    /// In 8-bit color. It travels beside the JSON.
    std::optional<golden::Picture> picture;
};

}  // namespace psx::web
