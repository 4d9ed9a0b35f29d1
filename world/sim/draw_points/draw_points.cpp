#include "world/sim/draw_points/draw_points.hpp"

#include "world/sim/windows/windows.hpp"
#include "world/sim/windows/wording.hpp"

namespace psx::world {
namespace {

/// Each point's spell in the low 6 bits, then whether it refills, then whether it is rich. The game keeps these in its
/// program. [wiki]
constexpr std::array<std::uint8_t, 128> kDrawPointKinds = {
    0x55, 0x5B, 0x47, 0x42, 0x48, 0x45, 0x44, 0x41, 0x55, 0x4A, 0x56, 0x5B, 0x72, 0x5E, 0x63, 0x4B, 0x4C, 0x58, 0x4D,
    0x5D, 0x4E, 0x49, 0x65, 0x43, 0x5A, 0x46, 0x67, 0x4F, 0x5C, 0x64, 0x51, 0x57, 0x52, 0x19, 0x5F, 0x20, 0x11, 0x61,
    0x6A, 0x10, 0x13, 0x22, 0x67, 0x66, 0xD1, 0x68, 0x69, 0xCF, 0x6B, 0x6C, 0xED, 0x6E, 0x6F, 0x70, 0x71, 0x93, 0xD2,
    0xD1, 0xD0, 0xCE, 0xCF, 0xE0, 0xD3, 0xE2, 0xD9, 0xD2, 0xD1, 0xD0, 0xCE, 0xCF, 0xE0, 0xD3, 0xE2, 0xD9, 0xD2, 0xD1,
    0xD0, 0xCE, 0xCF, 0xE0, 0xD3, 0xE2, 0xD9, 0xD3, 0xD0, 0xCE, 0xCF, 0xE0, 0xD3, 0xE2, 0xD9, 0xD0, 0xCE, 0xE2, 0xE0,
    0xD3, 0xE2, 0xD9, 0xD0, 0xCE, 0xCF, 0xE0, 0xD3, 0xE2, 0xD9, 0xD0, 0xE2, 0xCF, 0xE0, 0xD3, 0xE2, 0xD9, 0xD0, 0xCE,
    0xCF, 0xE0, 0xD3, 0x44, 0x55, 0xDC, 0xE7, 0x10, 0x21, 0x20, 0x0E, 0x0F, 0x13, 0xF2};
constexpr std::uint8_t kSpellBits = 0x3F, kRefills = 0x40, kRich = 0x80;

enum class Stock : std::uint8_t { kFull, kPartFull, kEmpty, kSpent };

/// The stocks of 128 points, two bits each. [decomp: getPackedField2Bit]
using Stocks = std::array<std::uint8_t, 32>;

constexpr Stock stock_of(const Stocks& stocks, std::size_t point) {
    return static_cast<Stock>(stocks[point / 4] >> 2 * (point % 4) & 3);
}

constexpr void set_stock(Stocks& stocks, std::size_t point, Stock stock) {
    std::uint8_t& byte = stocks[point / 4];
    const std::size_t shift = 2 * (point % 4);
    byte = static_cast<std::uint8_t>((byte & ~(3 << shift)) | static_cast<int>(stock) << shift);
}

/// [decomp: fieldRandom]
constexpr bool toss_coin(std::uint32_t& seed) {
    constexpr std::uint32_t kMultiplier = 0x41C64E6D, kIncrement = 12345;
    seed = seed * kMultiplier + kIncrement;
    return (seed >> 16 & 1) != 0;
}

/// Each point that is part full or empty gains one level, on the toss of a coin. [decomp: func_800C4A74]
void refill(Stocks& stocks, std::uint32_t& seed) {
    for (std::size_t point = 0; point < 4 * stocks.size(); ++point) {
        const Stock stock = stock_of(stocks, point);
        if ((stock == Stock::kPartFull || stock == Stock::kEmpty) && toss_coin(seed)) {
            set_stock(stocks, point, stock == Stock::kEmpty ? Stock::kPartFull : Stock::kFull);
        }
    }
}

void start_visit(const DrawPointContext& at, std::uint8_t point) {
    DrawPointVisit& visit = at.visit;
    visit.point = point;
    at.context = TravelState::kDrawPoint;
    at.input.consumed = true;
    if (stock_of(at.save.draw_points, point) >= Stock::kEmpty) {
        show_window(at.windows, at.data, window::kNotice, Message::text(text_id::kNothingToDraw));
        return;
    }
    const std::uint8_t kind = kDrawPointKinds[point];
    visit.quantity = static_cast<std::uint8_t>(((kind & kRich) != 0 ? 6 : 2) * (at.generator_a.next() + 128) / 512 + 1);
    ask_window(at.windows, at.data, window::kDrawQuestion,
               {Message::Kind::kDrawOffer, static_cast<std::uint8_t>(kind & kSpellBits)});
}

void continue_visit(const DrawPointContext& at) {
    DrawPointVisit& visit = at.visit;
    WindowsState& windows = at.windows;
    const std::int8_t answer = answer_of(windows, window::kDrawQuestion);
    if (answer >= 0) {
        close_window(windows, window::kDrawQuestion);
    }
    if (answer == 0) {
        const std::uint8_t kind = kDrawPointKinds[visit.point];
        const auto spell = static_cast<std::uint8_t>(kind & kSpellBits);
        set_stock(at.save.draw_points, visit.point, (kind & kRefills) != 0 ? Stock::kEmpty : Stock::kSpent);
        at.events.push_back({EventKind::kSpell, spell, visit.quantity});
        show_window(windows, at.data, window::kNotice, {Message::Kind::kDrawn, spell, visit.quantity});
    } else if (is_ready(windows, window::kNotice) && at.input.pressed(button::kCross)) {
        close_window(windows, window::kNotice);
        at.input.consumed = true;
    }
    if (!any_open(windows, window::kNotice, window::kDrawQuestion)) {
        visit.point = kNone;
        at.context = at.context == TravelState::kDrawPoint ? TravelState::kFree : at.context;
    }
}

}  // namespace

std::optional<std::uint8_t> draw_point_on(const GameData& data, std::uint8_t stage, TriangleId triangle) {
    // The section starts with the start and end offsets of five ranges. A record is a square and a triangle.
    constexpr std::size_t kFirstRecord = 0x2C;
    const Bytes section = data.section(Section::kDrawPoints);
    const std::size_t last = std::min(section.size(), kFirstRecord + 4 * kDrawPointKinds.size());
    for (const std::int8_t range : data.tuning.director.draw_point_ranges[stage & kStageBits]) {
        if (range < 0) {
            break;
        }
        const std::size_t end = std::min<std::size_t>(read_u32(section, 8 * range + 4), last);
        for (std::size_t at = read_u32(section, 8 * range); at >= kFirstRecord && at < end; at += 4) {
            if (read_u16(section, at) == triangle.square.id() && read_u8(section, at + 2) == triangle.index) {
                return static_cast<std::uint8_t>((at - kFirstRecord) / 4);
            }
        }
    }
    return std::nullopt;
}

void use_draw_point(const DrawPointContext& at) {
    if (at.visit.point != kNone) {
        continue_visit(at);
    } else if (at.input.pressed(button::kCross) && !at.input.consumed && at.context == TravelState::kFree &&
               at.player.vehicle_class() == VehicleClass::kFoot && !at.object_nearby) {
        if (const auto point = draw_point_on(at.data, at.save.stage, at.player.ground.triangle)) {
            start_visit(at, *point);
        }
    }
}

void count_steps(DrawPointVisit& visit, SaveData& save, const Player& player) {
    constexpr std::uint16_t kUnitsPerStep = 8, kRefillSteps = 0x2800;
    const VehicleClass kind = player.vehicle_class();
    if (kind != VehicleClass::kFoot && kind != VehicleClass::kCar && kind != VehicleClass::kChocobo) {
        return;
    }
    const auto steps = static_cast<std::uint16_t>(player.moved / kUnitsPerStep);
    save.steps += steps;
    visit.steps += steps;
    if (visit.steps >= kRefillSteps) {
        visit.steps = 0;
        refill(save.field_draw_points, visit.field_seed);
        refill(save.draw_points, visit.field_seed);
    }
}

}  // namespace psx::world
