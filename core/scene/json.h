#pragma once

#include "core/base/error.h"

#include <concepts>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace backlot {

/// A JSON value whose objects keep their order. It spares every other file the parser's header.
struct Json {
    using Array = std::vector<Json>;
    using Member = std::pair<std::string, Json>;
    using Object = std::vector<Member>;

    /// Whole numbers are signed unless they are too large for that.
    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, Array, Object> value;

    Json() = default;
    Json(bool truth) : value(truth) {}
    Json(double number) : value(number) {}
    Json(std::string text) : value(std::move(text)) {}
    Json(std::string_view text) : value(std::string(text)) {}
    Json(const char* text) : value(std::string(text)) {}
    Json(Array items) : value(std::move(items)) {}
    Json(Object members) : value(std::move(members)) {}
    template <std::integral Whole>
    Json(Whole number) : value(static_cast<std::int64_t>(number)) {
        if (!std::in_range<std::int64_t>(number)) {
            value = static_cast<std::uint64_t>(number);
        }
    }

    /// Null unless it holds a T.
    template <class T>
    const T* as() const {
        return std::get_if<T>(&value);
    }
    bool isNull() const { return value.index() == 0; }

    /// Null unless it is an object with this key.
    const Json* find(std::string_view key) const;

    bool operator==(const Json& other) const;
};

const Json* findMember(const Json::Object& members, std::string_view key);

inline constexpr std::size_t kMaxJsonDepth = 64;
inline constexpr std::size_t kMaxJsonValues = 16'000'000;

/// Also takes comments and trailing commas. Errors give the line and column.
Result<Json> parseJson(std::string_view text);

/// On one line. Numbers take the fewest digits that read back exactly; those that are not finite are null.
std::string jsonLine(const Json& json);

/// One member a line, and one item a line for members that are lists of objects, so that it diffs well.
std::string jsonDocument(const Json::Object& members);

}  // namespace backlot
