// Packs .iroj archives from their published layout, apart from the writer in platform/game.
#include <lzma.h>
#include <array>
#include <stdexcept>

#include "platform/game/lzs.hpp"
#include "tests/kit/containers.hpp"

namespace psx::kit {
namespace {

Bytes iroj_lzma(const Bytes& bytes) {
    lzma_options_lzma options;  // The preset fills in every field that is read.
    lzma_lzma_preset(&options, 0);
    const std::array<lzma_filter, 2> filters = {{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
    Bytes packed(2 * bytes.size() + 256);
    place_u32(packed, 0, bytes.size());
    place_u32(packed, 4, 5);
    std::size_t size = 13;
    if (lzma_properties_encode(filters.data(), &packed[8]) != LZMA_OK ||
        lzma_raw_buffer_encode(filters.data(), nullptr, bytes.data(), bytes.size(), packed.data(), &size,
                               packed.size()) != LZMA_OK) {
        throw std::runtime_error("LZMA failed");
    }
    packed.resize(size);
    return packed;
}

}  // namespace

Bytes pack_iroj(const FileSet& members, IrojMethod method) {
    // The data comes first and the directory last, as Junction VIII's own packer may leave them.
    Bytes file = from_hex("49 52 4F 53 02 00 01 00 00 00 00 00 00 00 00 00");
    Bytes directory;
    place_u32(directory, 0, members.size());
    for (const auto& [name, bytes] : members) {
        const Bytes stored = method == IrojMethod::kStored ? bytes
                             : method == IrojMethod::kLzs  ? game::pack_lzs(bytes)
                                                           : iroj_lzma(bytes);
        place_u32(directory, directory.size(), (20 + 2 * name.size()) | 2 * name.size() << 16);
        for (const char c : name) {
            place(directory, directory.size(), {static_cast<std::uint8_t>(c == '/' ? '\\' : c), 0});
        }
        for (const std::size_t word : {static_cast<std::size_t>(method), file.size(), std::size_t{0}, stored.size()}) {
            place_u32(directory, directory.size(), word);
        }
        place(file, file.size(), stored);
    }
    place_u32(file, 12, file.size());
    place(file, file.size(), directory);
    return file;
}

}  // namespace psx::kit
