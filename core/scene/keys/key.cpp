#include "core/scene/keys/key.h"

#include "core/scene/suggest.h"

#include <fmt/core.h>

#include <set>

namespace backlot {

void refuseRepeatedKeys(const Cursor& object) {
    std::set<std::string_view> seen;
    for (const Json::Member& member : object.members()) {
        if (!seen.insert(member.first).second) {
            object.member(member).fail("this key is given twice");
        }
    }
}

void keepUnknownKeys(const Cursor& object, std::span<const std::string> known, Json::Object& kept) {
    for (const Json::Member& member : object.members()) {
        if (std::ranges::find(known, member.first) != known.end()) {
            continue;
        }
        std::string hint = didYouMean(member.first, known);
        if (hint.empty()) {
            hint = "; the nearest known key is " + inQuotes(nearestWord(member.first, known));
        }
        object.member(member).warn(
            fmt::format("unknown key {} has no effect{}", inQuotes(member.first), hint));
        kept.push_back(member);
    }
}

void appendKept(Json::Object& members, const Json::Object& kept) {
    const auto written = static_cast<std::ptrdiff_t>(members.size());
    for (const Json::Member& member : kept) {
        const auto end = members.begin() + written;
        if (std::ranges::find(members.begin(), end, member.first, &Json::Member::first) == end) {
            members.push_back(member);
        }
    }
}

}  // namespace backlot
