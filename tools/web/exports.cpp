// The two calls that platform/web/worker.js makes. What they return lasts until the next request.
#include <cstdint>
#include <string>

#include "tools/web/workbench.hpp"

namespace {

psx::web::Reply last_reply;

}  // namespace

/// JSON in, JSON out. If the reply has a `width` and a `height`, psx_web_picture() has that many pixels.
extern "C" const char* psx_web_answer(const char* request) {
    static psx::web::Workbench workbench;
    static std::string text;
    last_reply = workbench.answer(request);
    if (last_reply.picture) {
        last_reply.fields["width"] = last_reply.picture->width;
        last_reply.fields["height"] = last_reply.picture->height;
    }
    // A program may print bytes that are not UTF-8.
    text = last_reply.fields.dump(-1, ' ', false, psx::web::Json::error_handler_t::replace);
    return text.c_str();
}

/// Red, green, blue and alpha, row by row.
extern "C" const std::uint32_t* psx_web_picture() {
    return last_reply.picture ? last_reply.picture->pixels.data() : nullptr;
}
