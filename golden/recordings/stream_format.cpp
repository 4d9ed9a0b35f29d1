// The .gpu stream: text, one directive a line.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include <psxworld/gpu/packets/label.hpp>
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
        while (line_.next_line()) {
            empty_ = false;
            if (std::optional<Event> event = read_line()) {
                return event;
            }
        }
        if (empty_) {
            throw files::InputError(name_, "the stream is empty");
        }
        return std::nullopt;
    }

private:
    /// Nothing for a line that only says something about the lines after it.
    std::optional<Event> read_line() {
        const std::string_view directive = line_.word("a directive");
        if (files::lower_case(directive) == "field") {
            odd_rows_shown_ = line_.decimal(1, "0 or 1") == 1;
            line_.finish_line();
            return std::nullopt;
        }
        words_.clear();
        text_ = {};
        link_.reset();
        const Event::Kind kind = parse(directive);
        line_.finish_line();
        return Event{kind,           {Place::Unit::kLine, line_.line()}, words_, text_, link_, link_.has_value(),
                     odd_rows_shown_};
    }

    Event::Kind parse(std::string_view typed) {
        using enum Event::Kind;
        const std::string directive = files::lower_case(typed);
        if (directive == "packet") {
            link_ = static_cast<std::uint32_t>(line_.hex(0xFFFFFFFF, "a hex address")) & 0xFFFFFF;
        }
        if (directive == "gp0" || directive == "packet") {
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
        if (directive == "start") {
            return kStart;
        }
        if (directive == "label") {
            take_label();
            return kGp0;
        }
        if (directive == "case") {
            odd_rows_shown_.reset();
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
        line_.fail(
            files::in_quotes(typed) +
            " is not gp0, gp1, frame, case, expect, expect-stat, expect-read, ignore, label, packet, field or start");
    }

    void take_label() {
        std::string text;
        while (!line_.line_finished()) {
            text.append(text.empty() ? "" : " ").append(line_.word("a word"));
        }
        if (text.size() > gpu::packets::kLongestLabel || files::utf8_length(text) != text.size()) {
            line_.fail(fmt::format("the label is longer than the limit of {} bytes", gpu::packets::kLongestLabel));
        }
        for (std::size_t index = 0; index < gpu::packets::label_length(text.size()); ++index) {
            take(gpu::packets::label_word(text, index));
        }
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
    std::optional<std::uint32_t> link_;
    std::optional<bool> odd_rows_shown_;
    bool empty_ = true;
};

class StreamWriter final : public Writer {
public:
    explicit StreamWriter(const std::filesystem::path& path) : sink_(path) {}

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
    void list_packet(std::uint32_t link, std::span<const std::uint32_t> words) override {
        sink_.write(fmt::format("packet {:06X} {:08X}\n", link, fmt::join(words, " ")));
    }
    void show_rows(bool odd) override { sink_.write(odd ? "field 1\n" : "field 0\n"); }
    /// A stream has no way to say that a blank ends no frame.
    void vblank() override {
        if (started_) {
            sink_.write("frame\n");
            sink_.end_frame();
        }
    }
    void start() override {
        sink_.write("start\n");
        started_ = true;
    }
    void finish() override { sink_.commit(); }

private:
    RecordingSink sink_;
    bool started_ = false;
};

}  // namespace

std::unique_ptr<Reader> read_stream(ByteSource source) { return std::make_unique<StreamReader>(std::move(source)); }

std::unique_ptr<Writer> write_stream(const std::filesystem::path& path) { return std::make_unique<StreamWriter>(path); }

}  // namespace psx::golden
