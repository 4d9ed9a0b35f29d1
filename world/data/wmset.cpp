#include "world/data/wmset.hpp"

namespace psx::world {

bool read_wmset_layout(Bytes header, std::uint32_t file_size, WmsetLayout& layout, Reporter& reporter) {
    constexpr std::uint32_t kTableBytes = 4 * kWmsetSections;
    const PartReporter report = {reporter, GameFile::kWmset};
    if (header.size() < kTableBytes) {
        return report.fail(header.size(), "the file ends inside its table of 48 sections");
    }
    std::uint32_t previous = kTableBytes;
    for (std::size_t i = 0; i < layout.size(); ++i) {
        const std::uint32_t offset = read_u32(header, 4 * i);
        if (offset > file_size) {
            return report.fail(4 * i, "a section starts past the end of the file: it is cut short, or is not a wmset");
        }
        if (offset < previous || offset % 4 != 0) {
            return report.fail(4 * i, "the sections' offsets are out of order or not multiples of 4");
        }
        layout[i] = {offset, (i + 1 < layout.size() ? read_u32(header, 4 * i + 4) : file_size) - offset};
        previous = offset;
    }
    return true;
}

}  // namespace psx::world
