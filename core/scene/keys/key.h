#pragma once

#include "core/scene/keys/cursor.h"
#include "core/scene/keys/schema_parts.h"

#include <functional>
#include <span>

namespace backlot {

/// One key of an object in the file. Reading, writing and the known keys all come from tables of these.
template <class T>
struct Key {
    std::string name;
    /// If empty, the value means nothing to a run, and is only kept for a save.
    std::function<void(const Cursor&, T&)> read;
    /// Gives nothing if the value is that of `defaults`.
    std::function<std::optional<Json>(const T&, const T& defaults)> write;
    bool required = false;
    Json schema = true;  ///< In JSON Schema, where `true` allows anything.
};

template <class T>
using Keys = std::vector<Key<T>>;

template <class Codec>
Json schemaOf(const Codec& codec) {
    if constexpr (requires { codec.schema(); }) {
        return codec.schema();
    }
    return true;
}

template <class T>
Json objectSchema(const Keys<T>& keys) {
    Json::Array required;
    Json::Object properties;
    for (const Key<T>& one : keys) {
        properties.emplace_back(one.name, one.schema);
        if (one.required) {
            required.emplace_back(one.name);
        }
    }
    Json::Object schema{{"type", "object"}};
    if (!required.empty()) {
        schema.emplace_back("required", std::move(required));
    }
    schema.emplace_back("properties", std::move(properties));
    return schema;
}

/// `member` is a pointer to a member of T, or a function from a T to a reference into it.
template <class T, class Member, class Codec>
Key<T> makeKey(std::string name, Member member, const Codec& codec, bool required = false) {
    return {
        std::move(name),
        [=](const Cursor& at, T& object) { std::invoke(member, object) = codec.read(at); },
        [=](const T& object, const T& defaults) -> std::optional<Json> {
            if (!required && std::invoke(member, object) == std::invoke(member, defaults)) {
                return std::nullopt;
            }
            return codec.write(std::invoke(member, object));
        },
        required,
        schemaOf(codec),
    };
}

template <class T, class Value, class Codec>
Key<T> key(std::string name, Value T::*member, const Codec& codec) {
    return makeKey<T>(std::move(name), member, codec);
}

template <class T, class Value, class Codec>
Key<T> requiredKey(std::string name, Value T::*member, const Codec& codec) {
    return makeKey<T>(std::move(name), member, codec, true);
}

/// It may be left out of a file, but a save spells out even its default.
template <class T, class Value, class Codec>
Key<T> alwaysWritten(std::string name, Value T::*member, const Codec& codec) {
    Key<T> made = requiredKey(std::move(name), member, codec);
    made.required = false;
    return made;
}

void refuseRepeatedKeys(const Cursor& object);

/// Warns of each member that is not one of `known`, and adds it to `kept`.
void keepUnknownKeys(const Cursor& object, std::span<const std::string> known, Json::Object& kept);

/// Adds those of `kept` whose keys `members` lacks.
void appendKept(Json::Object& members, const Json::Object& kept);

/// Reads in the order of the table, and returns the members that must be kept for a save.
template <class T>
Json::Object readObject(const Cursor& at, const Keys<T>& keys, T& object) {
    refuseRepeatedKeys(at);
    Json::Object kept;
    std::size_t found = 0;
    for (const Key<T>& one : keys) {
        const std::optional<Cursor> value = one.required ? at.require(one.name) : at.find(one.name);
        if (!value) {
            continue;
        }
        ++found;
        if (one.read) {
            one.read(*value, object);
        } else {
            kept.emplace_back(one.name, value->json());
        }
    }
    if (found < at.members().size()) {
        std::vector<std::string> known(keys.size());
        std::ranges::transform(keys, known.begin(), &Key<T>::name);
        keepUnknownKeys(at, known, kept);
    }
    return kept;
}

template <class T>
Json::Object writeObject(const Keys<T>& keys, const T& object, const T& defaults) {
    Json::Object members;
    for (const Key<T>& one : keys) {
        if (std::optional<Json> value = one.write ? one.write(object, defaults) : std::nullopt) {
            members.emplace_back(one.name, std::move(*value));
        }
    }
    return members;
}

}  // namespace backlot
