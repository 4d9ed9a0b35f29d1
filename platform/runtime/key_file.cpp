#include "platform/runtime/key_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/file_io.hpp"
#include "platform/files/newer_format.hpp"
#include "platform/files/terminal.hpp"
#include "platform/files/text.hpp"
#include "platform/files/user_folders.hpp"
#include "platform/files/words.hpp"
#include "platform/runtime/toml_text.hpp"

namespace psx::runtime {
namespace {

class KeyFileReader {
public:
    explicit KeyFileReader(const std::string& file) : file_(file) {}

    display::KeyBindings read(const toml::table& root) {
        for (const auto& [key, node] : root) {
            if (files::lower_case(key.str()) == "version") {
                check_version(node);
            }
        }
        for (const auto& [key, node] : root) {
            const std::string name = files::lower_case(key.str());
            if (const toml::table* table = node.as_table(); name == "keys" && table != nullptr) {
                for (const auto& [action, keys] : *table) {
                    rebind(action.str(), keys);
                }
            } else if (name != "version") {
                fail(node,
                     fmt::format("{} is not expected here: a key file has a version, and its actions under [keys]",
                                 files::in_quotes(key.str())));
            }
        }
        take_keys_from_defaults();
        return bindings_;
    }

private:
    [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
        throw files::InputError(file_, fmt::format("line {}", node.source().begin.line), cause);
    }

    void check_version(const toml::node& node) const {
        const std::int64_t version = node.value_exact<std::int64_t>().value_or(0);
        if (version < 1) {
            fail(node, fmt::format("version must be a whole number without quotes: version = {}", kKeyFileVersion));
        }
        if (version > kKeyFileVersion) {
            throw files::NewerFormat(file_, fmt::format("line {}", node.source().begin.line), version);
        }
    }

    display::Binding& binding_of(std::string_view typed, const toml::node& node) {
        std::string action = files::lower_case(typed);
        std::ranges::replace(action, '_', '-');
        std::vector<std::string_view> actions;
        for (display::Binding& binding : bindings_) {
            if (binding.action == action) {
                return binding;
            }
            actions.push_back(binding.action);
        }
        fail(node,
             fmt::format("there is no action {}: choose from {}", files::in_quotes(typed), fmt::join(actions, ", ")));
    }

    void rebind(std::string_view action, const toml::node& keys) {
        display::Binding& binding = binding_of(action, keys);
        if (!rebound_.insert(binding.action).second) {
            fail(keys, fmt::format("{} is given twice", binding.action));
        }
        binding.keys.clear();
        if (const toml::array* list = keys.as_array()) {
            for (const toml::node& key : *list) {
                add_key(binding, key);
            }
        } else {
            add_key(binding, keys);
        }
    }

    void add_key(display::Binding& binding, const toml::node& node) {
        const std::optional<std::string> name = node.value_exact<std::string>();
        if (!name) {
            fail(node,
                 fmt::format(R"({} needs a key's name in quotes, or a list such as ["W", "Up"])", binding.action));
        }
        const std::optional<display::Key> key = display::key_named(*name);
        if (!key) {
            fail(node, fmt::format("there is no key {}; keys are named as on a US keyboard{}", files::in_quotes(*name),
                                   files::did_you_mean(*name, display::key_names())));
        }
        const auto [owner, is_new] = owners_.emplace(*key, binding.action);
        if (is_new) {
            binding.keys.push_back(*key);
        } else if (owner->second != binding.action) {
            fail(node, fmt::format("the key {} is given to both {} and {}", display::key_name(*key), owner->second,
                                   binding.action));
        }
    }

    void take_keys_from_defaults() {
        for (display::Binding& binding : bindings_) {
            if (rebound_.contains(binding.action)) {
                continue;
            }
            std::erase_if(binding.keys, [this](display::Key key) { return owners_.contains(key); });
            if (binding.keys.empty()) {
                files::print_warning(fmt::format("{}: {} has no key left, since its usual key does something else",
                                                 file_, binding.action));
            }
        }
    }

    const std::string& file_;
    display::KeyBindings bindings_ = display::default_bindings();
    std::set<std::string_view> rebound_;
    /// The action that the file gives each key to.
    std::map<display::Key, std::string_view> owners_;
};

/// Empty if the environment names no home.
std::filesystem::path usual_key_file() {
    const std::optional<std::filesystem::path> folder = files::settings_folder();
    return folder ? *folder / "keys.toml" : std::filesystem::path();
}

}  // namespace

display::KeyBindings parse_key_file(std::string_view text, const std::string& name) {
    return KeyFileReader(name).read(parse_toml(text, name));
}

display::KeyBindings load_key_bindings(const std::filesystem::path& path) {
    constexpr std::uint64_t kMaxKeyFileBytes = 64 << 10;
    const std::filesystem::path file = path.empty() ? usual_key_file() : path;
    if (std::error_code absent; path.empty() && !std::filesystem::exists(file, absent)) {
        return display::default_bindings();
    }
    return parse_key_file(files::read_text(file, kMaxKeyFileBytes), file.string());
}

}  // namespace psx::runtime
