#include "core/scene/json.h"

#include "core/scene/text_encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace backlot {
namespace {

struct LineWriter {
    std::string& out;

    void write(const Json& json) const { std::visit(*this, json.value); }

    void operator()(std::monostate) const { out += "null"; }
    void operator()(std::integral auto scalar) const {
        fmt::format_to(std::back_inserter(out), "{}", scalar);
    }

    void operator()(double number) const {
        if (std::isfinite(number)) {
            fmt::format_to(std::back_inserter(out), "{}", number + 0.0);  // Adding zero turns -0 into 0.
        } else {
            out += "null";
        }
    }

    void operator()(const std::string& text) const {
        out += '"';
        for (const char c : asUtf8(text)) {
            if (c == '"' || c == '\\') {
                out += {'\\', c};
            } else if (c == '\n') {
                out += "\\n";
            } else if (static_cast<unsigned char>(c) < ' ') {
                out += fmt::format("\\u{:04x}", static_cast<int>(c));
            } else {
                out += c;
            }
        }
        out += '"';
    }

    void operator()(const Json::Array& items) const {
        out += '[';
        for (const Json& item : items) {
            out += &item == items.data() ? "" : ", ";
            write(item);
        }
        out += ']';
    }

    void operator()(const Json::Object& members) const {
        out += '{';
        for (const Json::Member& member : members) {
            out += &member == members.data() ? "" : ", ";
            (*this)(member.first);
            out += ": ";
            write(member.second);
        }
        out += '}';
    }

    void writeItemALine(const Json::Array& items) const {
        for (const Json& item : items) {
            out += &item == items.data() ? "[\n    " : ",\n    ";
            write(item);
        }
        out += "\n  ]";
    }
};

}  // namespace

bool Json::operator==(const Json& other) const {
    return value == other.value;
}

const Json* findMember(const Json::Object& members, std::string_view key) {
    const auto found = std::ranges::find(members, key, &Json::Member::first);
    return found == members.end() ? nullptr : &found->second;
}

const Json* Json::find(std::string_view key) const {
    const auto* members = as<Object>();
    return members ? findMember(*members, key) : nullptr;
}

std::string jsonLine(const Json& json) {
    std::string out;
    LineWriter{out}.write(json);
    return out;
}

std::string jsonDocument(const Json::Object& members) {
    std::string out = "{";
    const LineWriter writer{out};
    for (const Json::Member& member : members) {
        out += &member == members.data() ? "\n  " : ",\n  ";
        writer(member.first);
        out += ": ";
        const auto* items = member.second.as<Json::Array>();
        if (items && !items->empty() && items->front().as<Json::Object>()) {
            writer.writeItemALine(*items);
        } else {
            writer.write(member.second);
        }
    }
    return out + "\n}\n";
}

}  // namespace backlot
