#include "core/scene/json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace backlot {
namespace {

std::string placeAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto startsCharacter = [](unsigned char c) { return (c & 0xC0) != 0x80; };
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                       std::ranges::count_if(line, startsCharacter) + 1);
}

/// The offset just past the string whose opening quote is at `at`.
std::size_t skipString(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1 : 0;
    }
    return at + 1;
}

/// The offset just past the comment at `at`; `at` if there is none, and npos if it is never closed.
std::size_t skipComment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") {
        return std::min(text.find_first_of("\r\n", at), text.size());
    }
    if (text.substr(at, 2) == "/*") {
        const std::size_t close = text.find("*/", at + 2);
        return close == std::string_view::npos ? close : close + 2;
    }
    return at;
}

/// Overwrites comments and trailing commas with spaces, so that the parser's offsets stay true, and
/// checks the limits before any memory is spent on values.
class Tidier {
public:
    explicit Tidier(std::string_view source) : source_(source), tidy_(source) {}

    Result<std::string> run() && {
        for (std::size_t at = 0; at < source_.size();) {
            const std::size_t end = source_[at] == '/' ? skipComment(source_, at) : at;
            if (end == std::string_view::npos) {
                return failure(placeAt(source_, at), "this comment is never closed");
            }
            if (end > at) {
                tidy_.replace(at, end - at, end - at, ' ');
                at = end;
                continue;
            }
            take(at);
            if (depth_ > static_cast<std::ptrdiff_t>(kMaxJsonDepth)) {
                return failure(placeAt(source_, at), fmt::format("nested more than {} deep", kMaxJsonDepth));
            }
            if (values_ > kMaxJsonValues) {
                return failure(placeAt(source_, at), fmt::format("more than {} values", kMaxJsonValues));
            }
            at = source_[at] == '"' ? skipString(source_, at) : at + 1;
        }
        return std::move(tidy_);
    }

private:
    void take(std::size_t at) {
        const char c = source_[at];
        if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
            return;
        }
        const bool opens = c == '[' || c == '{';
        const bool closes = c == ']' || c == '}';
        if (closes && last_ == ',' && commaFollowsValue_) {
            tidy_[lastAt_] = ' ';
        }
        commaFollowsValue_ = c == ',' && last_ != '[' && last_ != '{' && last_ != ',';
        depth_ += static_cast<int>(opens) - static_cast<int>(closes);
        values_ += opens || c == ',' ? 1 : 0;
        last_ = c;
        lastAt_ = at;
    }

    std::string_view source_;
    std::string tidy_;
    char last_ = 0;
    std::size_t lastAt_ = 0;
    bool commaFollowsValue_ = false;
    std::ptrdiff_t depth_ = 0;
    std::size_t values_ = 0;
};

/// The library's message, without its own code and position, and without a long quotation of the input.
std::string causeIn(std::string message) {
    constexpr std::size_t kLongest = 160;
    const std::size_t dash = message.find(" - ");
    message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
    if (const std::size_t quote = message.find("; last read: "); quote != std::string::npos) {
        const std::size_t hint = message.rfind("; expected ");
        message.erase(quote, hint != std::string::npos && hint > quote ? hint - quote : std::string::npos);
    }
    if (message == "invalid literal") {
        message = "expected a finite number, true, false, null, or text in double quotes";
    }
    return "not valid JSON: " + message.substr(0, kLongest);
}

// The member names are those that the parser calls.
struct Builder {
    Json root;
    std::vector<Json*> open;
    std::size_t errorOffset = 0;
    std::string errorCause;

    Json& next() {
        if (open.empty()) {
            return root;
        }
        auto* items = std::get_if<Json::Array>(&open.back()->value);
        return items ? items->emplace_back() : std::get<Json::Object>(open.back()->value).back().second;
    }
    bool put(Json json) {
        next() = std::move(json);
        return true;
    }
    bool begin(Json container) {
        open.push_back(&(next() = std::move(container)));
        return true;
    }
    bool end() {
        open.pop_back();
        return true;
    }

    bool null() { return put({}); }
    bool boolean(bool truth) { return put(truth); }
    bool number_integer(std::int64_t number) { return put(number); }
    bool number_unsigned(std::uint64_t number) { return put(number); }
    bool number_float(double number, const std::string&) { return put(number); }
    bool string(const std::string& text) { return put(text); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return begin(Json::Object{}); }
    bool end_object() { return end(); }
    bool start_array(std::size_t) { return begin(Json::Array{}); }
    bool end_array() { return end(); }
    bool key(const std::string& name) {
        std::get<Json::Object>(open.back()->value).emplace_back(name, Json());
        return true;
    }
    bool parse_error(std::size_t read, const std::string&, const std::exception& error) {
        errorOffset = std::max<std::size_t>(read, 1) - 1;
        errorCause = causeIn(error.what());
        return false;
    }
};

}  // namespace

Result<Json> parseJson(std::string_view text) {
    // The parser would take a zero byte for the end of the text, and drop what follows.
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        return failure(placeAt(text, zero), "not valid JSON: a zero byte, which text never holds");
    }
    const Result<std::string> tidy = Tidier(text).run();
    if (!tidy) {
        return failure(tidy.error());
    }
    Builder builder;
    if (!nlohmann::json::sax_parse(*tidy, &builder)) {
        return failure(placeAt(text, builder.errorOffset), builder.errorCause);
    }
    return std::move(builder.root);
}

}  // namespace backlot
