#include "golden/recordings/unfinished.hpp"

#include "platform/files/destination.hpp"
#include "platform/files/input_guard.hpp"

namespace psx::golden {
namespace {

constexpr std::string_view kUnfinishedMark = ".unfinished";

/// The file's name without its format's and its compression's endings.
std::filesystem::path bare_name(const std::filesystem::path& path) {
    return (compression_by_name(path) == Compression::kNone ? path : path.stem()).stem();
}

}  // namespace

std::filesystem::path unfinished_name(const std::filesystem::path& recording) {
    const std::size_t bare_length = bare_name(recording).string().size();
    return recording.parent_path() / recording.filename().string().insert(bare_length, kUnfinishedMark);
}

bool named_as_unfinished(const std::filesystem::path& path) { return bare_name(path).extension() == kUnfinishedMark; }

RecordingSink::RecordingSink(const std::filesystem::path& path, bool state_size)
    : path_(path),
      state_size_(state_size && compression_by_name(path) == Compression::kZstd &&
                  !files::destination_of(path).is_stream()),
      sink_(std::make_unique<ByteSink>(path, compression_by_name(path), ByteSink::Effort::kQuick, unfinished_name)) {}

void RecordingSink::commit() {
    if (!state_size_) {
        sink_->commit();
        return;
    }
    sink_->flush();
    ByteSink sized(path_, Compression::kZstd);
    sized.promise_size(size_);
    const files::ReadingOwnFiles own;
    ByteSource unfinished(unfinished_name(files::destination_of(path_).path));
    for (std::uint64_t left = size_; left > 0;) {
        const std::string_view piece = unfinished.peek();  // It throws if a write has failed, and the file is short.
        sized.write(piece);
        unfinished.consume(piece.size());
        left -= piece.size();
    }
    sized.commit();
    sink_.reset();
}

}  // namespace psx::golden
