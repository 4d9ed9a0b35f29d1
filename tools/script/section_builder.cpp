#include "tools/script/section_builder.hpp"

#include <fmt/format.h>

#include "platform/files/little_endian.hpp"
#include "tools/script/spelling.hpp"

namespace psx::script {

void Code::add(const Phrase& phrase) {
    const std::size_t offset = bytes.size();
    bytes.resize(offset + world::kInstructionBytes);
    files::store_little_endian(
        bytes, offset, static_cast<std::size_t>(phrase.instruction.op) | std::size_t{phrase.instruction.arg} << 16);
    places.emplace_back(offset, phrase.place);
    if (phrase.label.kind == Token::Kind::kName) {
        jumps.push_back({offset, phrase.label});
    }
}

void Code::append(const Code& other) {
    const std::size_t base = bytes.size();
    bytes.insert(bytes.end(), other.bytes.begin(), other.bytes.end());
    for (const Mark& label : other.labels) {
        labels.push_back({base + label.offset, label.label});
    }
    for (const Mark& jump : other.jumps) {
        jumps.push_back({base + jump.offset, jump.label});
    }
    for (const auto& [offset, place] : other.places) {
        places.emplace_back(base + offset, place);
    }
}

std::vector<std::uint8_t> SectionBuilder::build(const Tokens& tokens, SourceMap& map) const {
    const Table& order = table ? *table : entries;
    const std::size_t base = 4 * (order.size() + (terminated ? 1 : 0));
    std::map<std::string, std::uint32_t> offsets;
    for (const auto& [offset, label] : code.labels) {
        if (!offsets.emplace(label.text, base + offset).second) {
            tokens.fail(label.place, fmt::format("this section already has a '{}'", label.text));
        }
        map.labels.emplace(base + offset, label.text);
    }
    for (const auto& [offset, place] : code.places) {
        map.places.emplace(base + offset, place);
    }
    const auto resolve = [&](const Token& goal) {
        if (const std::optional<std::uint32_t> number = parse_number(goal.text)) {
            return *number;
        }
        const auto found = offsets.find(goal.text);
        if (found == offsets.end()) {
            tokens.fail(goal.place, fmt::format("this section has no label '{}'", goal.text));
        }
        return found->second;
    };

    std::vector<std::uint8_t> bytes(base);
    bytes.insert(bytes.end(), code.bytes.begin(), code.bytes.end());
    bytes.resize(bytes.size() + (padded ? 4 : 0));
    for (std::size_t i = 0; i < order.size(); ++i) {
        files::store_little_endian(bytes, 4 * i, resolve(order[i]));
        map.places.emplace(4 * i, order[i].place);
    }
    for (const auto& [offset, label] : code.jumps) {
        const std::size_t goal = resolve(label);
        if (goal > UINT16_MAX) {
            tokens.fail(label.place, "a jump reaches only the first 64 KiB of its section");
        }
        files::store_little_endian(bytes, base + offset, static_cast<std::size_t>(Op::kJump) | goal << 16);
    }
    return bytes;
}

}  // namespace psx::script
