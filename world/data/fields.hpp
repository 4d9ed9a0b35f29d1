// Every part of the world's state lists its members in a static visit(). The serialization, the hashes and the names
// in a failed comparison all come from those lists, and a member that its list leaves out fails to compile.
//
//     struct Fuel {
//         std::uint8_t frames = 0;
//         static constexpr void visit(auto& self, auto&& field) { field("frames", self.frames); }
//     };
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <psxworld/gte/types.hpp>

namespace psx::world {

/// One step of a field's name: a member, or if `name` is null an element.
struct FieldPath {
    const FieldPath* parent = nullptr;
    const char* name = nullptr;
    std::size_t index = 0;
};

template <class T>
concept LeafField = std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, gte::Angle>;

namespace detail {

struct AnyMember {
    template <class T>
    constexpr operator T() const {
        return {};
    }
};

template <class T, class... Members>
consteval std::size_t member_count() {
    if constexpr (requires { T{Members()..., AnyMember()}; }) {
        return member_count<T, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

template <class T>
consteval std::size_t visited_count() {
    std::size_t count = 0;
    const T value{};
    T::visit(value, [&count](const char*, const auto&) { ++count; });
    return count;
}

}  // namespace detail

/// Calls `leaf(const FieldPath*, number&)` for every number in `value`, always in the same order.
template <class T, class Leaf>
constexpr void for_each_field(T& value, Leaf&& leaf, const FieldPath* path = nullptr) {
    using Plain = std::remove_const_t<T>;
    const auto member = [&leaf, path](const char* name, auto& part) {
        const FieldPath step = {path, name};
        for_each_field(part, leaf, &step);
    };
    if constexpr (LeafField<Plain>) {
        leaf(path, value);
    } else if constexpr (requires { value.size(); }) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            const FieldPath step = {path, nullptr, i};
            for_each_field(value[i], leaf, &step);
        }
    } else if constexpr (std::is_same_v<Plain, gte::Matrix>) {
        for_each_field(value.rows, leaf, path);
    } else if constexpr (std::is_same_v<Plain, gte::Vector> || std::is_same_v<Plain, gte::ShortVector> ||
                         std::is_same_v<Plain, gte::Angles>) {
        member("x", value.x);
        member("y", value.y);
        member("z", value.z);
    } else {
        static_assert(detail::visited_count<Plain>() == detail::member_count<Plain>(), "visit() must list each member");
        Plain::visit(value, member);
    }
}

template <LeafField T>
constexpr std::int64_t field_value(T field) {
    if constexpr (std::is_same_v<T, gte::Angle>) {
        return field.units();
    } else {
        return static_cast<std::int64_t>(field);
    }
}

}  // namespace psx::world
