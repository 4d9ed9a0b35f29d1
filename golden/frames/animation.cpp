#include "golden/frames/animation.hpp"

#include <algorithm>
#include <utility>

#include "golden/frames/quick_png.hpp"

namespace psx::golden {
namespace {

constexpr const char* kImagesName = "images";
constexpr int kLongestDelay = UINT16_MAX;

}  // namespace

Animation::Animation(const std::filesystem::path& path) : file_(path), images_(scratch_ / kImagesName) {}

void Animation::add(int width, int height, files::Bytes image, FrameTime time) {
    if (!frames_.empty()) {
        Frame& last = frames_.back();
        if (last.width == width && last.height == height && last.time.pal == time.pal && image == last_image_ &&
            last.time.fields + time.fields <= kLongestDelay) {
            last.time.fields += time.fields;
            return;
        }
    }
    frames_.push_back({width, height, image.size(), time});
    images_.write(image);
    last_image_ = std::move(image);
}

void Animation::finish() {
    if (frames_.empty()) {
        add(1, 1, compress_image(Picture::filled(1, 1)), {});
    }
    images_.commit();
    const int width = std::ranges::max(frames_, {}, &Frame::width).width;
    const int height = std::ranges::max(frames_, {}, &Frame::height).height;
    const auto fills_canvas = [&](const Frame& frame) { return frame.width == width && frame.height == height; };

    files::Bytes chunks = begin_png(width, height);
    files::Bytes totals;
    append_big_endian(totals, static_cast<std::uint32_t>(frames_.size()));
    append_big_endian(totals, 0);  // The animation repeats without end.
    append_chunk(chunks, "acTL", totals);
    // A PNG's still picture has the full size. It is the first frame too, if that frame is large enough.
    if (!fills_canvas(frames_.front())) {
        append_chunk(chunks, "IDAT", compress_image(Picture::filled(width, height)));
    }

    files::InputFile images(scratch_ / kImagesName);
    std::uint32_t sequence = 0;
    for (const Frame& frame : frames_) {
        constexpr std::uint8_t kClearAfterward = 1, kReplacePixels = 0;
        files::Bytes control;
        append_big_endian(control, sequence++);
        for (const int number : {frame.width, frame.height, (width - frame.width) / 2, (height - frame.height) / 2}) {
            append_big_endian(control, number);
        }
        append_big_endian(control, frame.time.fields, 2);
        append_big_endian(control, frame.time.pal ? 50 : 60, 2);
        append_big_endian(control, kClearAfterward, 1);
        append_big_endian(control, kReplacePixels, 1);
        append_chunk(chunks, "fcTL", control);

        const bool is_still = &frame == &frames_.front() && fills_canvas(frame);
        files::Bytes data(frame.bytes);
        images.read(data);
        if (!is_still) {
            // The sequence number goes before the image.
            append_big_endian(data, sequence++);
            std::rotate(data.begin(), data.end() - 4, data.end());
        }
        append_chunk(chunks, is_still ? "IDAT" : "fdAT", data);
        file_.write(std::exchange(chunks, {}));
    }
    append_chunk(chunks, "IEND", {});
    file_.write(chunks);
    file_.commit();
}

}  // namespace psx::golden
