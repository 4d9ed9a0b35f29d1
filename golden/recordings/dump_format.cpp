// The .psxgpu dump: a magic, then packets. A packet is a header word, with the type in its top byte and below that the
// number of words that follow.
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <psxworld/gpu/registers.hpp>
#include <psxworld/platform/files/input_error.hpp>
#include "golden/recordings/formats.hpp"
#include "platform/files/text.hpp"

namespace psx::golden {
namespace {

static_assert(std::endian::native == std::endian::little, "a dump's words are copied as they are");

constexpr std::string_view kStandardMagic("PSXGPUDUMPv1r1\0\0", 16);
constexpr std::string_view kDuckStationMagic("PSXGPUDUMPv1\0\0", 14);
/// A longer packet is read, and longer output is written, in pieces of this many words.
constexpr std::uint32_t kPieceWords = 16 << 10;

enum class PacketType : std::uint8_t {
    kGp0 = 0x00,
    kGp1 = 0x01,
    kVsync = 0x02,
    kDiscardedRead = 0x03,
    kKeptRead = 0x04,
    kStart = 0x05,
    kModel = 0x06,
    kInterlaceField = 0x07,
    kSerial = 0x10,
    kVideoStandard = 0x11,
    kComment = 0x12,
    /// Our own, which other readers skip: kListTableSignature, and then a word for each packet of a linked list that
    /// the next kGp0 packet begins with. That word has the packet's length in its top byte, over its address.
    kListTable = 0xF0,
};

constexpr std::uint32_t kListTableSignature = 0x31777370;  // "psw1", for version 1
constexpr std::size_t kLongestListPacket = 255;

/// The layer of packets, with no regard for what they mean.
class PacketReader {
public:
    explicit PacketReader(ByteSource source) : source_(std::move(source)) { read_magic(); }

    /// Skips what is left of this packet. False at the end of the file.
    bool next_packet() {
        if (!source_.skip(std::uint64_t{4} * std::exchange(left_, 0))) {
            refuse_cut();
        }
        if (source_.peek().empty()) {
            return false;
        }
        offset_ = source_.offset();
        if (!source_.read(std::as_writable_bytes(std::span(&header_, 1)))) {
            refuse("the file ends inside a packet's header");
        }
        left_ = length();
        return true;
    }

    /// Up to `most` more words of this packet.
    std::span<std::uint32_t> take(std::uint32_t most) {
        const std::span words = std::span(words_).first(std::min(left_, most));
        if (!source_.read(std::as_writable_bytes(words))) {
            refuse_cut();
        }
        left_ -= static_cast<std::uint32_t>(words.size());
        return words;
    }

    void require_length(std::uint32_t least, std::uint32_t most) const {
        if (length() < least || length() > most) {
            refuse(fmt::format("a packet of type {:02X} cannot hold {} words", header_ >> 24, length()));
        }
    }

    PacketType type() const { return static_cast<PacketType>(header_ >> 24); }
    std::uint32_t left() const { return left_; }
    DumpMagic magic() const { return magic_; }
    const std::string& name() const { return source_.name(); }
    Place packet_place() const { return {Place::Unit::kOffset, offset_}; }
    Place word_place() const { return {Place::Unit::kOffset, source_.offset()}; }

private:
    void read_magic() {
        const std::string_view start = source_.peek(kStandardMagic.size()).substr(0, kStandardMagic.size());
        // A later revision, the digit after the r, is still compatible.
        const bool standard = start.starts_with(kStandardMagic.substr(0, 13)) && start.size() == 16 &&
                              start[13] >= '0' && start[13] <= '9' && start.ends_with(kStandardMagic.substr(14));
        if (standard || start.starts_with(kDuckStationMagic)) {
            magic_ = standard ? DumpMagic::kStandard : DumpMagic::kDuckStation;
            source_.consume((standard ? kStandardMagic : kDuckStationMagic).size());
        } else if (kStandardMagic.starts_with(start) || kDuckStationMagic.starts_with(start)) {
            refuse("the file ends inside its magic");
        } else if (start.starts_with(kDumpSignature)) {
            const std::string_view version = start.substr(kDumpSignature.size());
            refuse(fmt::format("unknown dump version {}; psxworld reads v1",
                               files::in_quotes(version.substr(0, version.find('\0')))));
        } else {
            refuse(fmt::format("not a dump: it lacks the magic {}", kDumpSignature));
        }
    }

    std::uint32_t length() const { return header_ & 0xFFFFFF; }
    [[noreturn]] void refuse(const std::string& cause) const {
        throw files::InputError(name(), packet_place().text(), cause);
    }
    [[noreturn]] void refuse_cut() const {
        refuse(fmt::format("the file ends inside a packet of type {:02X} and {} words", header_ >> 24, length()));
    }

    ByteSource source_;
    DumpMagic magic_ = DumpMagic::kStandard;
    std::vector<std::uint32_t> words_ = std::vector<std::uint32_t>(kPieceWords);
    std::uint64_t offset_ = 0;
    std::uint32_t header_ = 0, left_ = 0;
};

/// Whether the dump has a packet of this type anywhere. A pipe cannot be read twice, so its answer is no.
bool has_packet(const std::filesystem::path& path, PacketType type) {
    if (!std::filesystem::is_regular_file(path)) {
        return false;
    }
    try {
        PacketReader packets{ByteSource(path)};
        while (packets.next_packet()) {
            if (packets.type() == type) {
                return true;
            }
        }
    } catch (const files::InputError&) {
        return false;  // The frames before the damage still play, and the reader reports it when it gets there.
    }
    return false;
}

class DumpReader final : public Reader {
public:
    explicit DumpReader(ByteSource source) : packets_(std::move(source)) {}

    std::optional<Event> next() override {
        for (;;) {
            if (packets_.left() > 0 && packets_.type() == PacketType::kGp0) {
                return read_gp0();
            }
            if (packets_.left() > 0 && packets_.type() == PacketType::kGp1) {
                return read_gp1();
            }
            if (!packets_.next_packet()) {
                return std::nullopt;
            }
            if (std::optional<Event> event = read_marker()) {
                return event;
            }
        }
    }

    bool from_duckstation() const override { return packets_.magic() == DumpMagic::kDuckStation; }

private:
    Event read_gp0() {
        Event event{Event::Kind::kGp0, packets_.word_place()};
        event.odd_rows_shown = odd_rows_shown_;
        std::uint32_t length = kPieceWords;
        if (!list_packets_.empty()) {
            length = std::max(list_packets_.back() >> 24, 1U);
            event.link = list_packets_.back() & 0xFFFFFF;
            event.starts_packet = true;
            list_packets_.pop_back();
        }
        event.words = packets_.take(length);
        return event;
    }

    Event read_gp1() {
        const Place place = packets_.word_place();
        const std::span word = packets_.take(1);
        // In a dump that states the field, it is 0 until the first statement. In any other, it changes with each blank.
        if (gpu::packets::gp1_command(word[0]) == gpu::packets::Gp1::kDisplayMode &&
            gpu::DisplayMode{word[0]}.double_height() && !odd_rows_shown_.has_value() &&
            !std::exchange(looked_for_fields_, true) && has_packet(packets_.name(), PacketType::kInterlaceField)) {
            odd_rows_shown_ = false;
        }
        return {Event::Kind::kGp1, place, word};
    }

    /// Nothing for a write to a port, and for a type that is not known.
    std::optional<Event> read_marker() {
        using enum Event::Kind;
        const Place place = packets_.packet_place();
        switch (packets_.type()) {
            case PacketType::kVsync:
                packets_.require_length(0, 2);
                if (!setting_up_.has_value()) {
                    setting_up_ = has_packet(packets_.name(), PacketType::kStart);
                }
                return Event{*setting_up_ ? kSetUpBlank : kFrame, place};
            case PacketType::kDiscardedRead:
            case PacketType::kKeptRead:
                packets_.require_length(1, 1);
                return Event{kRead, place, packets_.take(1)};
            case PacketType::kStart:
                setting_up_ = false;
                return Event{kStart, place};
            case PacketType::kModel: {
                packets_.require_length(1, 1);
                const std::span model = packets_.take(1);
                model[0] += from_duckstation() ? 1 : 0;
                return Event{kModel, place, model};
            }
            case PacketType::kInterlaceField:
                packets_.require_length(1, 1);
                odd_rows_shown_ = (packets_.take(1)[0] & 1) != 0;
                return std::nullopt;
            case PacketType::kListTable:
                if (const std::span table = packets_.take(kPieceWords);
                    !table.empty() && table[0] == kListTableSignature) {
                    list_packets_.assign(table.rbegin(), table.rend() - 1);
                }
                return std::nullopt;
            case PacketType::kSerial:
            case PacketType::kVideoStandard:
            case PacketType::kComment: {
                const std::span words = packets_.take(kPieceWords);
                const std::string_view text(reinterpret_cast<const char*>(words.data()), words.size_bytes());
                return Event{kNote, place, {}, text.substr(0, text.find('\0'))};
            }
            default:
                return std::nullopt;
        }
    }

    PacketReader packets_;
    /// Not known until a start mark or a vertical blank comes.
    std::optional<bool> setting_up_;
    std::optional<bool> odd_rows_shown_;
    bool looked_for_fields_ = false;
    /// What is left of the last list table, last first.
    std::vector<std::uint32_t> list_packets_;
};

class DumpWriter final : public Writer {
public:
    DumpWriter(const std::filesystem::path& path, DumpMagic magic)
        : for_duckstation_(magic == DumpMagic::kDuckStation), sink_(path, for_duckstation_) {
        sink_.write(for_duckstation_ ? kDuckStationMagic : kStandardMagic);
        // The second GPU. DuckStation counts from 0.
        put(PacketType::kModel, std::array{for_duckstation_ ? 1U : 2U});
    }

    void gp0(std::span<const std::uint32_t> words) override {
        flush_reads();
        for (const std::uint32_t word : words) {
            gp0_.push_back(word);
            if (gp0_.size() == kPieceWords) {
                flush_gp0();
            }
        }
    }
    void list_packet(std::uint32_t link, std::span<const std::uint32_t> words) override {
        if (for_duckstation_ || words.size() > kLongestListPacket) {
            gp0(words);
            return;
        }
        if (listed_words_ != gp0_.size() || gp0_.size() + words.size() + 1 >= kPieceWords) {
            flush_gp0();
        }
        if (list_table_.empty()) {
            list_table_.push_back(kListTableSignature);
        }
        list_table_.push_back(static_cast<std::uint32_t>(words.size()) << 24 | (link & 0xFFFFFF));
        listed_words_ += words.size();
        gp0(words);
    }
    void show_rows(bool odd) override { put_marker(PacketType::kInterlaceField, std::array{odd ? 1U : 0U}); }
    void gp1(std::uint32_t word) override { put_marker(PacketType::kGp1, std::array{word}); }
    void read(std::uint32_t /*word*/) override {
        flush_gp0();
        ++reads_;
    }
    void vblank() override {
        put_marker(PacketType::kVsync, {});
        sink_.end_frame();
        has_frame_ = true;
    }
    void start() override {
        put_marker(PacketType::kStart, {});
        has_frame_ = false;
    }
    void finish() override {
        // DuckStation refuses a dump that has no vertical blank after its start.
        if (for_duckstation_ && !has_frame_) {
            vblank();
        }
        flush_gp0();
        flush_reads();
        sink_.commit();
    }

private:
    void put(PacketType type, std::span<const std::uint32_t> words) {
        const auto header = static_cast<std::uint32_t>(static_cast<std::size_t>(type) << 24 | words.size());
        sink_.write(std::as_bytes(std::span(&header, 1)));
        sink_.write(std::as_bytes(words));
    }
    void put_marker(PacketType type, std::span<const std::uint32_t> words) {
        flush_gp0();
        flush_reads();
        put(type, words);
    }
    void flush_gp0() {
        if (!list_table_.empty()) {
            put(PacketType::kListTable, list_table_);
            list_table_.clear();
            listed_words_ = 0;
        }
        if (!gp0_.empty()) {
            put(PacketType::kGp0, gp0_);
            gp0_.clear();
        }
    }
    void flush_reads() {
        if (reads_ != 0) {
            put(PacketType::kKeptRead, std::array{std::exchange(reads_, 0)});
        }
    }

    bool for_duckstation_;
    RecordingSink sink_;
    bool has_frame_ = false;
    std::vector<std::uint32_t> list_table_;
    std::size_t listed_words_ = 0;  ///< how many words of gp0_ the table covers
    /// Runs of writes and of reads are gathered into one packet each. At most one of these is waiting.
    std::vector<std::uint32_t> gp0_;
    std::uint32_t reads_ = 0;
};

}  // namespace

std::unique_ptr<Reader> read_dump(ByteSource source) { return std::make_unique<DumpReader>(std::move(source)); }

std::unique_ptr<Writer> write_dump(const std::filesystem::path& path, DumpMagic magic) {
    return std::make_unique<DumpWriter>(path, magic);
}

}  // namespace psx::golden
