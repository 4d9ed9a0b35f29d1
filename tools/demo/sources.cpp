#include "tools/demo/sources.hpp"

#include <array>
#include <cstddef>

namespace psx::demo {
namespace {

constexpr unsigned char kEntrancesWms[] = {
#include "entrances.wms.inc"
};
constexpr unsigned char kEventsWms[] = {
#include "events.wms.inc"
};
constexpr unsigned char kSpawnsWms[] = {
#include "spawns.wms.inc"
};
constexpr unsigned char kStationsWms[] = {
#include "stations.wms.inc"
};
constexpr unsigned char kTextsWms[] = {
#include "texts.wms.inc"
};

template <std::size_t Size>
std::string_view text_of(const unsigned char (&bytes)[Size]) {
    return {reinterpret_cast<const char*>(bytes), Size};
}

}  // namespace

std::span<const ScriptSource> script_sources() {
    static const std::array kSources = {
        ScriptSource{"entrances.wms", text_of(kEntrancesWms)}, ScriptSource{"events.wms", text_of(kEventsWms)},
        ScriptSource{"spawns.wms", text_of(kSpawnsWms)},       ScriptSource{"stations.wms", text_of(kStationsWms)},
        ScriptSource{"texts.wms", text_of(kTextsWms)},
    };
    return kSources;
}

std::string_view source_key() {
    return
#include "source_hash.inc"
        ;
}

}  // namespace psx::demo
