#include "tests/kit/containers.hpp"

#include <lz4.h>
#include <algorithm>
#include <random>
#include <stdexcept>

#include "platform/files/words.hpp"
#include "platform/game/lzs.hpp"
#include "platform/game/savemap.hpp"

namespace psx::kit {
namespace {

constexpr std::size_t kSector = 2048;

void append(Bytes& bytes, const Bytes& part) { place(bytes, bytes.size(), part); }
void append_u32(Bytes& bytes, std::size_t value) { place_u32(bytes, bytes.size(), value); }

Bytes lz4_file(const Bytes& bytes) {
    const int size = static_cast<int>(bytes.size());
    Bytes block(LZ4_compressBound(size));
    block.resize(LZ4_compress_default(reinterpret_cast<const char*>(bytes.data()),
                                      reinterpret_cast<char*>(block.data()), size, static_cast<int>(block.size())));
    Bytes file;
    append_u32(file, block.size() + 8);
    append(file, from_text("4ZL_"));
    append_u32(file, bytes.size());
    append(file, block);
    return file;
}

Bytes directory_record(std::string_view name, std::size_t sector, std::size_t size, bool is_folder) {
    Bytes record((33 + name.size() + 1) / 2 * 2);
    record[0] = static_cast<std::uint8_t>(record.size());
    place_u32(record, 2, sector);
    place_u32(record, 10, size);
    record[25] = is_folder ? 2 : 0;
    record[32] = static_cast<std::uint8_t>(name.size());
    place(record, 33, from_text(name));
    return record;
}

}  // namespace

Bytes from_hex(std::string_view hex) {
    Bytes bytes;
    for (const std::string_view word : files::split_words(hex)) {
        bytes.push_back(static_cast<std::uint8_t>(std::stoi(std::string(word), nullptr, 16)));
    }
    return bytes;
}

Bytes from_text(std::string_view text) { return {text.begin(), text.end()}; }

void place(Bytes& bytes, std::size_t at, const Bytes& part) {
    bytes.resize(std::max(bytes.size(), at + part.size()));
    std::copy(part.begin(), part.end(), bytes.data() + at);
}

void place_u32(Bytes& bytes, std::size_t at, std::size_t value) {
    const auto byte = [value](int index) { return static_cast<std::uint8_t>(value >> 8 * index); };
    place(bytes, at, {byte(0), byte(1), byte(2), byte(3)});
}

Bytes& file_in(FileSet& set, std::string_view ending) {
    for (NamedBytes& file : set) {
        if (file.name.ends_with(ending)) {
            return file.bytes;
        }
    }
    throw std::out_of_range(std::string(ending));
}

void write_files(const std::filesystem::path& folder, const FileSet& set) {
    for (const NamedBytes& file : set) {
        files::write_file(folder / file.name, file.bytes);
    }
}

Bytes lzs_file(const Bytes& bytes) {
    const Bytes stream = game::pack_lzs(bytes);
    Bytes file;
    append_u32(file, stream.size());
    append(file, stream);
    return file;
}

FileSet pack_fs(const std::string& stem, const FileSet& members, Method method) {
    Bytes data;
    Bytes index;
    std::string names;
    for (std::size_t i = members.size(); i-- > 0;) {
        const Bytes& bytes = members[i].bytes;
        append(data, from_text("gap"));
        place_u32(index, 12 * i, bytes.size());
        place_u32(index, 12 * i + 4, data.size());
        place_u32(index, 12 * i + 8, static_cast<std::uint32_t>(method));
        append(data, method == Method::kStored ? bytes : method == Method::kLzs ? lzs_file(bytes) : lz4_file(bytes));
    }
    for (const NamedBytes& member : members) {
        names.append("C:/ff8/Data/eng/").append(member.name).append("\r\n");
    }
    std::replace(names.begin(), names.end(), '/', '\\');
    return {{stem + ".fs", data}, {stem + ".fi", index}, {stem + ".fl", from_text(names)}};
}

Bytes pack_zzz(const FileSet& members) {
    std::size_t offset = 4;
    for (const NamedBytes& member : members) {
        offset += 16 + member.name.size();
    }
    Bytes file;
    append_u32(file, members.size());
    for (const NamedBytes& member : members) {
        append_u32(file, member.name.size());
        append(file, from_text(member.name));
        append_u32(file, offset);
        append_u32(file, 0);
        append_u32(file, member.bytes.size());
        offset += member.bytes.size();
    }
    for (const NamedBytes& member : members) {
        append(file, member.bytes);
    }
    return file;
}

Bytes pack_disc(FileSet world, DiscOptions options) {
    const std::size_t root_at = kImgSector * kSector + (options.pal ? 0x2800 : 0);
    Bytes disc(root_at + kSector);
    const auto add = [&disc](const Bytes& bytes, Bytes& table, std::size_t entry_at, bool sized = true) {
        place_u32(table, entry_at, disc.size() / kSector);
        place_u32(table, entry_at + 4, sized ? bytes.size() : 0);
        append(disc, bytes);
        disc.resize((disc.size() + kSector - 1) / kSector * kSector);
    };
    Bytes root;
    add(from_text("the first file"), root, 0);
    const auto entry = [&options](std::size_t index) { return options.table_at + 8 * index; };
    place(options.overlay, entry(0), Bytes(12 * 8));
    add(file_in(world, "wmx.obj"), options.overlay, entry(0), !options.no_sizes);
    add(file_in(world, "texl.obj"), options.overlay, entry(2), !options.no_sizes);
    add(file_in(world, "rail.obj"), options.overlay, entry(3), !options.no_sizes);
    add(file_in(world, "wmsetus.obj"), options.overlay, entry(4));
    add(lzs_file(file_in(world, "chara.one")), options.overlay, entry(5));
    add(lzs_file(options.overlay), root, 8 * 26);
    place(disc, root_at, root);

    const Bytes self = directory_record(std::string(1, '\0'), 17, kSector, true);
    place(disc, 16 * kSector, from_text("\1CD001\1"));
    place(disc, 16 * kSector + 156, self);
    place(disc, 17 * kSector, self);
    place(disc, 17 * kSector + self.size(),
          directory_record("FF8DISC1.IMG;1", kImgSector, disc.size() - kImgSector * kSector, false));
    return disc;
}

Bytes with_sector_layout(const Bytes& cooked, std::size_t sector_bytes, std::size_t data_at) {
    Bytes raw(cooked.size() / kSector * sector_bytes, 0xA5);
    for (std::size_t sector = 0; sector < cooked.size() / kSector; ++sector) {
        std::copy_n(&cooked[sector * kSector], kSector, &raw[sector * sector_bytes + data_at]);
    }
    return raw;
}

void seal_save_block(Bytes& block) {
    const std::uint16_t checksum = game::save_checksum(std::span(block).subspan(0x180 + 0x50, 4944));
    for (const std::size_t at : {0x180, 0x180 + 0x13A0}) {
        place(block, at, {static_cast<std::uint8_t>(checksum), static_cast<std::uint8_t>(checksum >> 8)});
    }
}

Bytes noisy_save_block(unsigned seed) {
    std::mt19937 random(seed);
    Bytes block(8192);
    std::generate(block.begin(), block.end(), [&random] { return static_cast<std::uint8_t>(random()); });
    place(block, 0, from_text("SC"));
    place(block, 0x182, {0xFF, 0x08});
    seal_save_block(block);
    return block;
}

Bytes pack_card(const FileSet& blocks) {
    Bytes card(131072);
    place(card, 0, from_text("MC"));
    for (std::size_t i = 1; i <= 15; ++i) {
        const bool used = i <= blocks.size() && !blocks[i - 1].bytes.empty();
        place_u32(card, 128 * i, used ? 0x51 : 0xA0);
        if (used) {
            place_u32(card, 128 * i + 4, 8192);
            place(card, 128 * i + 8, {0xFF, 0xFF});
            place(card, 128 * i + 10, from_text(blocks[i - 1].name));
            place(card, 8192 * i, blocks[i - 1].bytes);
        }
    }
    return card;
}

}  // namespace psx::kit
