#include "golden/frames/frame_writer.hpp"

#include <thread>
#include <utility>

#include "golden/frames/quick_png.hpp"

namespace psx::golden {

FrameWriter::FrameWriter(const std::filesystem::path& animation) {
    if (!animation.empty()) {
        animation_.emplace(animation);
    }
}

void FrameWriter::add(Picture picture, FrameTime time, std::filesystem::path png) {
    if (png.empty() && !animation_) {
        return;
    }
    static const std::size_t kMostPending = 2 + std::thread::hardware_concurrency();
    if (pending_.size() == kMostPending) {
        finish_oldest();
    }
    const int width = picture.width, height = picture.height;
    auto compress = [picture = std::move(picture), png = std::move(png)] {
        files::Bytes image = compress_image(picture);
        if (!png.empty()) {
            files::write_file(png, quick_png(picture, image));
        }
        return image;
    };
    pending_.push_back({width, height, time, std::async(std::launch::async, std::move(compress))});
}

void FrameWriter::finish_oldest() {
    Pending oldest = std::move(pending_.front());
    pending_.pop_front();
    files::Bytes image = oldest.image.get();
    if (animation_) {
        animation_->add(oldest.width, oldest.height, std::move(image), oldest.time);
    }
}

void FrameWriter::finish() {
    while (!pending_.empty()) {
        finish_oldest();
    }
    if (animation_) {
        animation_->finish();
    }
}

}  // namespace psx::golden
