#include "tools/demo/layout.hpp"

#include <stdexcept>
#include <string>

namespace psx::demo {
namespace {

/// On the south-west continent: the town, and the island in the lake to its west.
constexpr Point kPetalfall = {-68352, 60160}, kElderTree = {-76544, 55040};

void plan_coasts(Layout& plan) {
    plan.continents = {
        {home(-17000, 3000), 31000, 27000, ClimateId::kTemperate},
        {kStormCenter, 24000, 22000, ClimateId::kBlossom},
        {{-72000, -42000}, 11000, 9000, ClimateId::kTemperate},
        {{68000, -27000}, 25000, 29000, ClimateId::kAutumn},
        {{100000, -66000}, 15000, 11000, ClimateId::kAutumn},
        {{24000, 58000}, 37000, 21000, ClimateId::kMoor},
        {{74000, 34000}, 9000, 8000, ClimateId::kMoor},
        {{-22000, -91000}, 52000, 17000, ClimateId::kFrozen},
        {{-128000, 18000}, 31000, 44000, ClimateId::kArid},
    };
    plan.mainland = {
        {7000, {home(8000, -2500), home(-4000, -4000), home(-26000, -6000)}},
        {7500, {home(-4000, 8000), home(-7000, 21000), home(-19000, 18000)}},
        {7000, {{54000, -26000}, {57000, -40000}}},
        {9000, {{20480, 54000}}},
        {9000, {{-28500, -87000}}},
        {8000, {{-75000, 57000}, {-70000, 63000}, {-62000, 64000}}},
    };
    plan.waters = {
        {4700, {home(22000, 8500), home(7000, 7500), home(4400, 13500), home(6500, 24000), home(9000, 34000)}},
        {2000, {home(4300, 5000)}},
        {4200, {home(9000, 14000), home(20000, 12000), home(29000, 6000)}},
        {2600, {{40000, -26000}, {48300, -26200}}},
        {3000, {{26500, 36000}, {26000, 47000}, {25800, 53000}}},
        {3700, {kElderTree}},
        {2200, {home(-22000, 5000), home(-18000, 5500)}},
    };
    plan.islands = {
        {2300, {home(9500, 9200)}},  {1800, {home(19000, 20000), home(22000, 18800)}},
        {1500, {home(21000, 3000)}}, {3000, {{2000, 16000}, {7000, 19000}}},
        {2400, {{-20000, 22000}}},   {1700, {kElderTree}},
    };
}

void plan_relief(Layout& plan) {
    plan.ranges = {
        {2900,
         {home(-1700, 12200), home(-7000, 12600), home(-15000, 11500), home(-24000, 13000), home(-34000, 11000),
          home(-58000, 12000)}},
        {2600, {home(-9000, -15000), home(-16000, -16500), home(-24000, -16000)}},
        {3600, {home(-26000, 22000), home(-32000, 17000)}},
        {3800, {{66000, -48000}, {63000, -38000}, {66000, -27000}, {74000, -18000}, {72000, -7000}}},
        {3200, {{94000, -68000}, {106000, -64000}}},
        {3400, {{2000, 56000}, {10000, 47000}, {17500, 42500}}},
        {4000, {{32000, 66000}, {42000, 59000}, {52000, 58000}}},
        {4200, {{-62000, -92000}, {-44000, -97000}, {-26000, -98500}, {-10000, -93000}, {14000, -95000}}},
        {4000, {{-138000, -14000}, {-126000, -6000}, {-116000, 4000}}},
        {3400, {{-144000, 34000}, {-132000, 44000}, {-120000, 46000}}},
        {4000, {{-74000, 42000}, {-62000, 50000}, {-56000, 62000}}},
    };
    plan.plateaus = {
        {1700, {home(-7600, -600), home(-9000, 1800)}},
        {3200, {home(-36000, 1000), home(-40000, -3000)}},
        {1500, {home(-17000, -6500)}},
        {1500, {home(21000, 3000)}},
        {3200, {home(9000, -10000), home(2000, -15000)}},
        {3000, {{50000, -17000}, {54000, -12000}}},
        {2600, {{30500, 49000}, {31000, 44000}}},
        {2600, {{-133500, 14500}}},
        {3400, {{-120000, 28000}, {-112000, 24000}}},
        {2000, {{-139000, 25000}}},
        {3600, {{-148000, 8000}, {-142000, 3000}}},
        {3000, {{-46000, 46000}, {-44000, 54000}}},
    };
    plan.deserts = {{8500, {home(-21500, -6000), home(-36000, -4000)}}};
    plan.forests = {
        {1300, {home(-3600, 8300), home(-1000, 9000)}},
        {1500, {home(5800, -1400), home(7000, 0)}},
        {1500, {home(-5600, 3600)}},
        {1900, {{55500, -35000}, {52500, -35000}}},
        {1700, {{14000, 51000}, {15000, 47500}}},
        {1800, {{-32500, -88000}, {-30000, -90500}}},
        {1400, {{-71500, 56500}, {-68500, 56000}, {-65500, 57500}}},
    };
    plan.clearings = {
        {1100, {home(0, -1500), home(0, 1500)}},
        {1500, {kParkedSchool}},
        {1500, {kParkedAirship}},
        {700, {home(0, 0), kParkedSchool}},
        {700, {home(0, 0), kParkedAirship}},
        {600, {home(0, 0), home(3840, 2300)}},
        {900, {home(-6100, -2400), home(-5300, -1000)}},
        {2500, {home(-30000, -8000)}},
        {2600, {{-28416, -85760}, {-28416, -81500}}},
        {2000, {{20736, 55000}, {20736, 58500}}},
        {1700, {kElderTree}},
        {1600, {{-68352, 62000}, {-68352, 66000}}},
        {1500, {{-73984, 66500}, {-73984, 69000}}},
        {1500, {{-61696, 62000}, {-61696, 66500}}},
    };
}

void plan_ways(Layout& plan) {
    plan.desert_line = {home(7500, -5376),   home(2000, -5376),   home(-4000, -5376),  home(-9000, -5376),
                        home(-14000, -3500), home(-19000, -2816), home(-23000, -2816), home(-27000, -2816)};
    plan.strait_line = {home(-20000, 17500), home(-13000, 19200), home(-8000, 19200), home(2000, 19200),
                        home(12000, 19200),  home(28000, 19800),  home(37000, 19200), home(44000, 19200)};
    plan.ferry_course = {home(4350, 3700),   home(4400, 6000),  home(5200, 9500), home(7500, 13500), home(13000, 14000),
                         home(21000, 10500), home(28000, 6200), {46000, -26300},  {49900, -26350}};
    plan.ways = {
        {WayKind::kRoad,
         {home(-256, 4300), home(-256, 2600), home(-640, 1200), home(-640, -1500), home(-256, -4000), home(-256, -7500),
          home(-5000, -10000), home(-12000, -9500), home(-19000, -11500), home(-24320, -11000), home(-24320, -8000)}},
        {WayKind::kRoad,
         {home(-1900, 5888), home(-4000, 5888), home(-6200, 7000), home(-6912, 9000), home(-6912, 15500),
          home(-7936, 17500), home(-7936, 21200)}},
        {WayKind::kPier, {home(3840, 2300), home(3840, 4090)}},
        {WayKind::kTrack, {home(8960, 1200), home(8960, 5000), home(8960, 8200)}, home(0, 4608).y},
        {WayKind::kPier, {{51700, -25856}, {49160, -25856}}},
        {WayKind::kRoad, {{53504, -27300}, {53504, -24500}, {57000, -21000}, {59000, -15000}, {64000, -9000}}},
        {WayKind::kTrack, {{55100, -28928}, {58500, -28928}, {59000, -34000}, {56064, -36000}, {56064, -38000}}},
        {WayKind::kRoad, {{20736, 55200}, {20736, 58500}, {17000, 62000}, {9000, 63000}, {2000, 65000}}},
        {WayKind::kTrack, {{-28416, -84600}, {-28416, -82000}, {-24000, -80500}, {-18000, -82500}}},
        {WayKind::kRoad, {{-128300, 20736}, {-133000, 20736}, {-138000, 19000}, {-146000, 20000}, {-151000, 24000}}},
        {WayKind::kTrack,
         {{-68352, 61700}, {-68352, 63400}, {-71000, 64200}, {-76544, 62500}, {-76544, 59000}, {-76544, 55700}}},
        {WayKind::kTrack, {{-66800, 60160}, {-65000, 60160}, {-64300, 63500}, {-61696, 65800}, {-61696, 63400}}},
        {WayKind::kRailway, plan.desert_line},
        {WayKind::kRailway, plan.strait_line},
    };
}

void plan_towns(Layout& plan) {
    const Point south = {0, 2300};
    // clang-format off
    plan.sites = {
        {"larkspur", home(-256, 5888), {"t.hHh.t",
                                        ".hH#chh",
                                        "hh###H.",
                                        "######h",
                                        "hH###hh",
                                        ".hh#Hht",
                                        "t.h#h.."}, 1, "Larkspur", south},
        {"saffron", home(-24320, -6400), {".p,h,p.",
                                          "phdHdh,",
                                          ",h###hp",
                                          "hd###dh",
                                          ",h###h,",
                                          "p,h#dp.",
                                          "..p#p.."}, 2, "Saffron Wells", south},
        {"highmere", home(-7936, 22784), {".tkHkt.",
                                          "thHcHht",
                                          "hh###hh",
                                          "h#####h",
                                          "hH###Hh",
                                          ".hh#hh.",
                                          ".tk#kt."}, 3, "Highmere", south},
        {"embermouth", {53504, -28928}, {"t.hHh.t",
                                         ".hHcHh.",
                                         "hh###hh",
                                         "H######",
                                         "hh###Hh",
                                         ".hH#hht",
                                         "t.h#h.."}, 4, "Embermouth", south},
        {"vesper", {20736, 53504}, {"..HkH..",
                                    ".HhchH.",
                                    "HH###HH",
                                    "h##x##h",
                                    "hH###Hh",
                                    ".hH#Hh.",
                                    "x.h#h.x"}, 5, "Vesper", south},
        {"rimeholt", {-28416, -85760}, {"thcht",
                                        "h+++h",
                                        "b+++h",
                                        "hh+ht",
                                        "t.+.t"}, 6, "Rimeholt", {0, 1800}},
        {"meridian", {-126720, 20736}, {"p,dkd,p",
                                        ",hHdHh,",
                                        "pd###dh",
                                        "######d",
                                        "ph###hp",
                                        ",dhHhd,",
                                        ".p,h,p."}, 7, "Meridian", {-2400, 0}},
        {"petalfall", kPetalfall, {"t.hTh.t",
                                   "Tht#thT",
                                   "th###ht",
                                   "hH#t###",
                                   "fh###hf",
                                   "fth#htf",
                                   "fft#tff"}, 12, "Petalfall", south},
    };
    // clang-format on
}

void plan_landmarks(Layout& plan) {
    const std::vector<std::string_view> halt = {".ts..", "#####", "#####"};
    const std::vector<std::string_view> spring = {".x.", "+++", "+++"};
    const std::vector<Site> sites = {
        {"stable", home(-2816, -2304), {"t.b.t", "=,+,=", ".,+,.", ".....", "....."}, 8, "Strider Stable", {0, 900}},
        {"west_pier", home(3840, 3840), {"+"}, 9, "Ferry to Embermouth", {0, 1700}},
        {"east_pier", {49408, -25856}, {"+"}, 10, "Ferry to Larkspur", {2500, 0}},
        {"lighthouse", home(8960, 8960), {".Lh", "++t", ".+."}, 11, "Lantern Isle", {0, 1000}},
        {"lair", home(-11008, -7424), {"o.o.o", ".###.", "o###o", ".###.", "o...o"}},
        {"larkspur_halt", home(1792, -4352), halt},
        {"saffron_halt", home(-25344, -1792), halt},
        {"highmere_halt", home(-2304, 20224), halt},
        {"saffron_depot", home(-27904, -2816), {".b.", ",k,", ".,."}, 53, "Saffron Depot", {0, 2400}},
        {"ember_junction", home(43776, 18176), {"...", "shh", "..t"}, 52, "Ember Junction", {-300, 1000}},
        {"quarry_end", home(-20736, 17152), {".b.", ",k,", ".,."}, 55, "Quarry End", {0, 2400}},
        {"meadow_spring", home(4864, -3328), spring},
        {"cliff_spring", home(-5888, -3328), spring},
        {"shore_spring", home(6912, 1792), spring},
        {"boathouse", home(3328, 2304), {"b"}},
        {"mill_fields", home(1792, 1792), {"..w", "wwg", "wgg"}},
        {"west_fields", home(-1792, 3328), {"wwg", "ggw", "=w="}},
        {"ember_fields", {55552, -25344}, {"wwb", "wgw", "gww"}},
        {"dusk_light", {50432, -29440}, {"L"}},
        {"night_light", {22272, 50432}, {"L"}},
        {"gatehouse", home(-6912, 12544), {"k.k"}},
        {"elder_tree", kElderTree, {".G.", "f+f", "..."}, 13, "The Elder Tree", {0, 900}},
        {"toadstool_spring", {-73984, 66304}, {".m..m..", "m..x..m", ".....m.", ".m.....", "......."}},
        {"stormwatch", {-61696, 62208}, {".oxo.", "x###x", "o###o", "x###x", ".o.o."}},
    };
    plan.sites.insert(plan.sites.end(), sites.begin(), sites.end());
}

void plan_props(Layout& plan) {
    constexpr int kHubHeight = 610, kLampHeight = 900;
    plan.props = {
        {"mill", home(1000, 2900), 3 * kQuarterTurn},
        {"sails", home(1000, 2660), kHalfTurn, kHubHeight},
        {"dusk_beam", {50432, -29440}, 0, kLampHeight},
        {"night_beam", {22272, 50432}, 0, kLampHeight},
        // The gate's origin is at its east end.
        {"gate", home(-6507, 12544)},
        {"moored_boat", home(3400, 3800), 3072},
        {"anchored_ship", home(3300, 9800), 3500},
        {"cactus", home(-30000, -8000)},
        {"guard", home(-7200, 11900), kHalfTurn},
        {"riddler", home(700, 900), kHalfTurn + 300},
        {"miller", home(420, 2250), kHalfTurn - 396},
        {"hay_cart", home(-1500, -3300)},
    };
    plan.signs = {
        {"welcome_sign", home(330, 380)},     {"car_sign", home(-1150, 1100)},     {"school_sign", home(-2300, 700)},
        {"airship_sign", home(1400, -430)},   {"stable_sign", home(-2130, -2800)}, {"train_sign", home(600, -3700)},
        {"ferry_sign", home(3500, 1610)},     {"bridge_sign", home(9400, 1800)},   {"petalfall_sign", {-67500, 62850}},
        {"stormwatch_sign", {-60750, 64250}},
    };
}

template <class Item>
const Item& named(const std::vector<Item>& items, std::string_view name) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
    if (found == items.end()) {
        throw std::out_of_range("the demo world has no " + std::string(name));
    }
    return *found;
}

Point between(const Point& from, const Point& to, Real part) {
    return {lerp(from.x, to.x, part), lerp(from.y, to.y, part)};
}

}  // namespace

Path smoothed(const Path& path, int spacing) {
    // Chaikin's method: each pass cuts every corner off.
    Path curve = path;
    for (int pass = 0; pass < 3; ++pass) {
        Path cut = {curve.front()};
        for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
            cut.push_back(between(curve[i], curve[i + 1], 0.25_r));
            cut.push_back(between(curve[i], curve[i + 1], 0.75_r));
        }
        cut.push_back(curve.back());
        curve = cut;
    }
    Path even = {curve.front()};
    int ahead = spacing;
    for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
        const int length = hypotenuse(curve[i + 1].x - curve[i].x, curve[i + 1].y - curve[i].y);
        for (; ahead < length; ahead += spacing) {
            even.push_back(between(curve[i], curve[i + 1], fraction(ahead, length)));
        }
        ahead -= length;
    }
    if (ahead > spacing / 2 && even.size() > 1) {
        even.pop_back();
    }
    even.push_back(curve.back());
    return even;
}

const Site& Layout::site(std::string_view name) const { return named(sites, name); }
const Sign& Layout::sign(std::string_view name) const { return named(signs, name); }
const Prop& Layout::prop(std::string_view name) const { return named(props, name); }

const Layout& layout() {
    static const Layout whole = [] {
        Layout plan;
        for (const auto part : {plan_coasts, plan_relief, plan_ways, plan_towns, plan_landmarks, plan_props}) {
            part(plan);
        }
        return plan;
    }();
    return whole;
}

}  // namespace psx::demo
