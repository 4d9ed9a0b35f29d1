#include "tools/mod/manifest.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <algorithm>
#include <random>
#include <sstream>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/newer_format.hpp"
#include "platform/files/text.hpp"
#include "platform/files/words.hpp"
#include "tools/mod/draft.hpp"

namespace psx::mod {
namespace {

/// Keys may be nested with dots, and the TOML library follows them by recursion.
constexpr std::size_t kMaxManifestBytes = 8192;

template <class Node>
std::string toml_text(const Node& node) {
    std::ostringstream text;
    text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
    return text.str();
}

bool is_guid(std::string_view text) {
    constexpr std::string_view kShape = "00000000-0000-0000-0000-000000000000";
    return std::ranges::equal(
        text, kShape, [](unsigned char c, char shape) { return shape == '-' ? c == '-' : std::isxdigit(c) != 0; });
}

bool is_decimal(std::string_view text) {
    return text.find_first_not_of("0123456789.") == std::string_view::npos && std::ranges::count(text, '.') <= 1 &&
           !text.empty() && text.front() != '.' && text.back() != '.';
}

class ManifestReader {
public:
    explicit ManifestReader(std::string file) : file_(std::move(file)) {}

    void read(const std::string& key, const toml::node& value, Manifest& manifest) const {
        if (key == "format") {
            require(value.is_integer(), value, "format must be a number, without quotation marks");
            if (const std::int64_t format = value.value_or(std::int64_t{0}); format > kProjectFormat) {
                throw files::NewerFormat(file_, "format", format);
            }
            require(value.value_or(0) == kProjectFormat, value, fmt::format("format must be {}", kProjectFormat));
        } else if (key == "name" || key == "author" || key == "description") {
            (key == "name"     ? manifest.name
             : key == "author" ? manifest.author
                               : manifest.description) = text(key, value);
        } else if (key == "version") {
            manifest.version = value.is_number() ? fmt::format("{}", value.value_or(0.0)) : text(key, value);
            require(is_decimal(manifest.version), value, "version must be a decimal number, such as \"1.02\"");
        } else if (key == "id") {
            manifest.id = text(key, value);
            require(manifest.id.empty() || is_guid(manifest.id), value, "id must be a GUID, or empty");
        } else if (key == "language") {
            manifest.language = files::lower_case(text(key, value));
        } else if (key == "always_pack") {
            require(value.is_array(), value, "always_pack must be a list of file names in square brackets");
            for (const toml::node& entry : *value.as_array()) {
                manifest.always_pack.push_back(files::lower_case(text(key, entry)));
            }
        } else {
            require(false, value,
                    fmt::format("there is no setting {}{}", files::in_quotes(key),
                                files::did_you_mean(key, {"format", "name", "author", "description", "version", "id",
                                                          "language", "always_pack"})));
        }
    }

private:
    void require(bool holds, const toml::node& value, const std::string& cause) const {
        if (!holds) {
            throw files::InputError(file_, fmt::format("line {}", value.source().begin.line), cause);
        }
    }

    std::string text(const std::string& key, const toml::node& value) const {
        require(value.is_string(), value, fmt::format("{} must be text in quotation marks", key));
        return value.value_or(std::string());
    }

    std::string file_;
};

}  // namespace

std::string random_guid() {
    std::random_device random;
    const auto digits = [&random](unsigned mask, unsigned fixed = 0) { return (random() & mask) | fixed; };
    // Version 4, variant 1.
    return fmt::format("{:08x}-{:04x}-{:04x}-{:04x}-{:04x}{:08x}", digits(0xFFFFFFFF), digits(0xFFFF),
                       digits(0x0FFF, 0x4000), digits(0x3FFF, 0x8000), digits(0xFFFF), digits(0xFFFFFFFF));
}

std::string format_manifest(const Manifest& manifest) {
    const auto quoted = [](const std::string& text) { return toml_text(toml::value<std::string>(text)); };
    toml::array always_pack;
    for (const std::string& path : manifest.always_pack) {
        always_pack.push_back(path);
    }
    return fmt::format(R"(# A psxworld mod project. Edit the files in the folders beside this file, and then:
#     psxworld play --mod .                   to see the world
#     psxworld mod build . --out ../built     to make game files
# A file that you delete leaves its part of the world as it was.
# Leave original/ alone. It holds the game's own files, so do not publish it if they are not yours.
format = {}

# What Junction VIII shows. It takes a mod with the same id and a higher version as an update.
name = {}
author = {}
description = {}
version = {}
id = {}

# The language of the unpacked game, which names its wmset file.
language = {}
# Game files to pack even if this project does not change them, such as those that came from another mod.
always_pack = {}
)",
                       kProjectFormat, quoted(manifest.name), quoted(manifest.author), quoted(manifest.description),
                       quoted(manifest.version), quoted(manifest.id), quoted(manifest.language),
                       toml_text(always_pack));
}

Manifest parse_manifest(std::string_view text, const std::string& file) {
    if (text.size() > kMaxManifestBytes) {
        throw files::InputError(file, fmt::format("is larger than the limit of {} bytes", kMaxManifestBytes));
    }
    toml::table table;
    try {
        table = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw files::InputError(file, fmt::format("line {}", error.source().begin.line),
                                std::string(error.description()) + files::typography_hint(text));
    }
    Manifest manifest;
    const ManifestReader reader(file);
    // The format comes first, so that a newer project is not refused for a setting that is merely new.
    const auto format = std::find_if(
        table.begin(), table.end(), [](const auto& entry) { return files::lower_case(entry.first.str()) == "format"; });
    if (format == table.end()) {
        throw files::InputError(file, fmt::format("the line \"format = {}\" is missing", kProjectFormat));
    }
    reader.read("format", format->second, manifest);
    for (const auto& [key, value] : table) {
        reader.read(files::lower_case(key.str()), value, manifest);
    }
    const WorldFiles world(manifest.language);
    for (const std::string& path : manifest.always_pack) {
        if (std::ranges::find(world.all(), path, &NamedFile::path) == world.all().end()) {
            throw files::InputError(file, "always_pack",
                                    fmt::format("{} is not a game file's path, such as \"{}\"", files::in_quotes(path),
                                                world.all()[0].path));
        }
    }
    return manifest;
}

}  // namespace psx::mod
