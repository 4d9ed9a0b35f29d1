// The .gpu stream: text, one directive a line.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/formats.hpp"
#include "golden/recordings/text.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::golden {
namespace {

class StreamReader final : public Reader {
public:
    explicit StreamReader(ByteSource source) : name_(source.name()), line_(std::move(source)) {}

    std::optional<Event> next() override {
        if (!line_.next_line()) {
            if (empty_) {
                throw files::InputError(name_, "the stream is empty");
            }
            return std::nullopt;
        }
        empty_ = false;
        words_.clear();
        text_ = {};
        const Event::Kind kind = parse(line_.word("a directive"));
        line_.finish_line();
        return Event{kind, {Place::Unit::kLine, line_.line()}, words_, text_};
    }

private:
    Event::Kind parse(std::string_view typed) {
        using enum Event::Kind;
        const std::string directive = files::lower_case(typed);
        if (directive == "gp0") {
            do {
                take_word();
            } while (!line_.line_finished());
            return kGp0;
        }
        if (directive == "gp1" || directive == "expect-read") {
            take_word();
            return directive == "gp1" ? kGp1 : kExpectRead;
        }
        if (directive == "frame") {
            return kFrame;
        }
        if (directive == "case") {
            text_ = line_.word("the case's name");
            return kCase;
        }
        if (directive == "expect") {
            take_position();
            take(line_.hex(0xFFFF, "a hex halfword"));
            return kExpectPixel;
        }
        if (directive == "expect-stat") {
            take_word();
            take_word();
            return kExpectStatus;
        }
        if (directive == "ignore") {
            take_position();
            take(line_.decimal(1024, "a width from 0 to 1024"));
            take(line_.decimal(512, "a height from 0 to 512"));
            return kIgnore;
        }
        line_.fail(files::in_quotes(typed) +
                   " is not gp0, gp1, frame, case, expect, expect-stat, expect-read or ignore");
    }

    void take(std::uint64_t number) { words_.push_back(static_cast<std::uint32_t>(number)); }
    void take_word() { take(line_.hex(0xFFFFFFFF, "a hex word of up to 32 bits")); }
    void take_position() {
        take(line_.decimal(1023, "an X from 0 to 1023"));
        take(line_.decimal(511, "a Y from 0 to 511"));
    }

    std::string name_;
    WordReader line_;
    std::vector<std::uint32_t> words_;
    std::string_view text_;
    bool empty_ = true;
};

class StreamWriter final : public Writer {
public:
    explicit StreamWriter(const std::filesystem::path& path) : sink_(path, compression_by_name(path)) {}

    void gp0(std::span<const std::uint32_t> words) override {
        constexpr std::size_t kWordsALine = 16;
        while (!words.empty()) {
            const std::size_t count = std::min(words.size(), kWordsALine);
            sink_.write(fmt::format("gp0 {:08X}\n", fmt::join(words.first(count), " ")));
            words = words.subspan(count);
        }
    }
    void gp1(std::uint32_t word) override { sink_.write(fmt::format("gp1 {:08X}\n", word)); }
    void read(std::uint32_t word) override { sink_.write(fmt::format("expect-read {:08X}\n", word)); }
    /// A stream has no way to say that a blank ends no frame.
    void vblank() override { sink_.write(started_ ? "frame\n" : ""); }
    void start() override { started_ = true; }
    void finish() override { sink_.commit(); }

private:
    ByteSink sink_;
    bool started_ = false;
};

}  // namespace

std::unique_ptr<Reader> read_stream(ByteSource source) { return std::make_unique<StreamReader>(std::move(source)); }

std::unique_ptr<Writer> write_stream(const std::filesystem::path& path) { return std::make_unique<StreamWriter>(path); }

}  // namespace psx::golden
