#include "golden/recordings/compression.hpp"

#include <fmt/format.h>
#include <lzma.h>
#include <zstd.h>
#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/words.hpp"

namespace psx::golden {

/// One direction of one kind of compression.
class Codec {
public:
    using Input = std::span<const std::uint8_t>;
    using Output = std::span<std::uint8_t>;

    Codec() = default;
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    virtual ~Codec() = default;

    /// Takes what it uses off the front of `in` and `out`. `last` says that no input follows. Returns whether the input
    /// so far is a complete stream, all of whose output has been given. Throws std::runtime_error.
    virtual bool run(Input& in, Output& out, bool last) = 0;
    /// For an encoder: puts out what it holds back, and returns whether that was all.
    virtual bool flush(Output& /*out*/) { return true; }
    virtual void promise_size(std::uint64_t /*size*/) {}
};

namespace {

constexpr std::size_t kPieceBytes = 128 << 10;
/// Twice what `xz -9` needs. zstd's own limit is the same.
constexpr std::uint64_t kMaxDecoderMemory = 128 << 20;

class PlainCodec final : public Codec {
    bool run(Input& in, Output& out, bool /*last*/) override {
        const std::size_t count = std::min(in.size(), out.size());
        std::ranges::copy(in.first(count), out.begin());
        in = in.subspan(count);
        out = out.subspan(count);
        return in.empty();
    }
};

/// Runs one zstd call on the spans, and returns what the call did.
std::size_t run_zstd(Codec::Input& in, Codec::Output& out, auto&& call) {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t result = call(&to, &from);
    if (ZSTD_isError(result) != 0) {
        throw std::runtime_error(fmt::format("zstd: {}", ZSTD_getErrorName(result)));
    }
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    return result;
}

class ZstdDecoder final : public Codec {
    bool run(Input& in, Output& out, bool /*last*/) override {
        if (!in.empty() || !whole_) {
            whole_ = 0 == run_zstd(in, out, [this](auto* to, auto* from) {
                         return ZSTD_decompressStream(context_.get(), to, from);
                     });
        }
        return whole_ && in.empty();
    }

    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    bool whole_ = false;
};

class ZstdEncoder final : public Codec {
public:
    explicit ZstdEncoder(ByteSink::Effort effort) {
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
        if (effort == ByteSink::Effort::kSmall) {
            ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 17);
            ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_windowLog, 19);
            // The level's own tables take tens of megabytes to clear, and gain nothing in so small a window.
            ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_hashLog, 17);
            ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_chainLog, 18);
        }
    }

private:
    bool run(Input& in, Output& out, bool last) override {
        return 0 == run_zstd(in, out, [&](auto* to, auto* from) {
                   return ZSTD_compressStream2(context_.get(), to, from, last ? ZSTD_e_end : ZSTD_e_continue);
               });
    }

    bool flush(Output& out) override {
        Input nothing;
        return 0 == run_zstd(nothing, out, [&](auto* to, auto* from) {
                   return ZSTD_compressStream2(context_.get(), to, from, ZSTD_e_flush);
               });
    }

    void promise_size(std::uint64_t size) override { ZSTD_CCtx_setPledgedSrcSize(context_.get(), size); }

    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

class XzCodec final : public Codec {
public:
    /// A decoder.
    XzCodec() { check(lzma_stream_decoder(&stream_, kMaxDecoderMemory, LZMA_CONCATENATED)); }
    /// An encoder.
    explicit XzCodec(ByteSink::Effort effort) {
        check(lzma_easy_encoder(&stream_, effort == ByteSink::Effort::kSmall ? 6 : 2, LZMA_CHECK_CRC32));
    }
    ~XzCodec() override { lzma_end(&stream_); }

private:
    static void check(lzma_ret result) {
        if (result == LZMA_MEMLIMIT_ERROR) {
            throw std::runtime_error(fmt::format("xz: it needs more than {} MiB of memory", kMaxDecoderMemory >> 20));
        }
        if (result == LZMA_MEM_ERROR) {
            throw std::bad_alloc();
        }
        if (result != LZMA_OK && result != LZMA_STREAM_END && result != LZMA_BUF_ERROR) {
            throw std::runtime_error("xz: the data is damaged");
        }
    }

    bool run(Input& in, Output& out, bool last) override { return code(in, out, last ? LZMA_FINISH : LZMA_RUN); }

    bool flush(Output& out) override {
        Input nothing;
        return code(nothing, out, LZMA_SYNC_FLUSH);
    }

    bool code(Input& in, Output& out, lzma_action action) {
        stream_.next_in = in.data();
        stream_.avail_in = in.size();
        stream_.next_out = out.data();
        stream_.avail_out = out.size();
        const lzma_ret result = lzma_code(&stream_, action);
        check(result);
        in = in.last(stream_.avail_in);
        out = out.last(stream_.avail_out);
        return result == LZMA_STREAM_END;
    }

    lzma_stream stream_{};
};

std::unique_ptr<Codec> decoder_for(std::span<const std::uint8_t> start) {
    using namespace std::string_view_literals;
    const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
    constexpr std::string_view kSkippableZstdFrame = "\x50\x2A\x4D\x18";
    if (text.starts_with("\x28\xB5\x2F\xFD") || text.starts_with(kSkippableZstdFrame)) {
        return std::make_unique<ZstdDecoder>();
    }
    if (text.starts_with("\3757zXZ\0"sv)) {
        return std::make_unique<XzCodec>();
    }
    return std::make_unique<PlainCodec>();
}

std::unique_ptr<Codec> encoder_for(Compression compression, ByteSink::Effort effort) {
    if (compression == Compression::kZstd) {
        return std::make_unique<ZstdEncoder>(effort);
    }
    if (compression == Compression::kXz) {
        return std::make_unique<XzCodec>(effort);
    }
    return std::make_unique<PlainCodec>();
}

}  // namespace

Compression compression_by_name(const std::filesystem::path& path) {
    const std::string extension = files::lower_case(path.extension().string());
    if (extension == ".zst") {
        return Compression::kZstd;
    }
    return extension == ".xz" ? Compression::kXz : Compression::kNone;
}

std::string uncompressed_extension(const std::filesystem::path& path) {
    return files::lower_case(
        (compression_by_name(path) == Compression::kNone ? path : path.stem()).extension().string());
}

ByteSource::ByteSource(const std::filesystem::path& path)
    : name_(path.string()), file_(path), input_(kPieceBytes), content_(kPieceBytes) {
    read_input();
    codec_ = decoder_for(unread_input_);
}

ByteSource::ByteSource(ByteSource&& other) noexcept = default;
ByteSource::~ByteSource() = default;

void ByteSource::read_input() {
    unread_input_ = std::span(input_).first(file_.read(input_));
    file_offset_ += unread_input_.size();
}

void ByteSource::decode_more() {
    if (unread_input_.empty() && !file_.ended()) {
        read_input();
    }
    const auto refuse = [this](const std::string& cause) {
        throw files::InputError(name_, fmt::format("offset {}", file_offset_ - unread_input_.size()), cause);
    };
    Codec::Output room = std::span(content_).subspan(end_);
    const std::size_t work_before = room.size() + unread_input_.size();
    try {
        ended_ = codec_->run(unread_input_, room, file_.ended()) && file_.ended();
    } catch (const std::runtime_error& error) {
        refuse(error.what());
    }
    if (!ended_ && file_.ended() && room.size() + unread_input_.size() == work_before) {
        refuse("the compressed data is cut short");
    }
    end_ = content_.size() - room.size();
}

std::string_view ByteSource::peek(std::size_t wanted) {
    while (end_ - begin_ < wanted && !ended_) {
        std::memmove(content_.data(), content_.data() + begin_, end_ - begin_);
        end_ -= std::exchange(begin_, 0);
        decode_more();
    }
    return {reinterpret_cast<const char*>(content_.data()) + begin_, end_ - begin_};
}

bool ByteSource::read(std::span<std::byte> into) {
    while (!into.empty() && !peek().empty()) {
        const std::string_view piece = peek().substr(0, into.size());
        std::memcpy(into.data(), piece.data(), piece.size());
        consume(piece.size());
        into = into.subspan(piece.size());
    }
    return into.empty();
}

bool ByteSource::skip(std::uint64_t count) {
    while (count > 0 && !peek().empty()) {
        const auto piece = static_cast<std::size_t>(std::min<std::uint64_t>(peek().size(), count));
        consume(piece);
        count -= piece;
    }
    return count == 0;
}

ByteSink::ByteSink(const std::filesystem::path& path, Compression compression, Effort effort,
                   files::AtomicFile::TemporaryNamer namer)
    : file_(path, namer), codec_(encoder_for(compression, effort)), output_(kPieceBytes) {}

ByteSink::~ByteSink() = default;

bool ByteSink::encode(std::span<const std::uint8_t>& input, bool last) {
    Codec::Output room = output_;
    const bool whole = codec_->run(input, room, last);
    file_.write(std::span(output_).first(output_.size() - room.size()));
    return whole;
}

void ByteSink::write(std::span<const std::byte> bytes) {
    Codec::Input input(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    while (!input.empty()) {
        encode(input, false);
    }
}

void ByteSink::promise_size(std::uint64_t size) { codec_->promise_size(size); }

void ByteSink::flush() {
    for (bool all = false; !all;) {
        Codec::Output room = output_;
        all = codec_->flush(room);
        file_.write(std::span(output_).first(output_.size() - room.size()));
    }
    file_.flush();
}

void ByteSink::commit() {
    Codec::Input nothing;
    while (!encode(nothing, true)) {
    }
    file_.commit();
}

}  // namespace psx::golden
