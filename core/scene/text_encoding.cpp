#include "core/scene/text_encoding.h"

#include <algorithm>
#include <array>

namespace backlot {
namespace {

void appendUtf8(std::string& out, char32_t code) {
    constexpr std::array<char32_t, 4> kLeads = {0, 0xC0, 0xE0, 0xF0};
    const int following = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    out += static_cast<char>(kLeads[following] | code >> (6 * following));
    for (int i = following - 1; i >= 0; --i) {
        out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
    }
}

char32_t fromWindows1252(unsigned char byte) {
    // Where it departs from Latin-1.
    constexpr std::u32string_view kFrom128 = U"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
    static_assert(kFrom128.size() == 32);
    return byte >= 0x80 && byte < 0xA0 ? kFrom128[byte - 0x80] : byte;
}

/// The bytes in the UTF-8 character that starts the text; 0 if it is not one.
std::size_t characterSize(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t size = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> size);
    for (const char c : text.substr(1, size - 1)) {
        if ((c & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (c & 0x3FU);
    }
    constexpr std::array<char32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= kLeast[size] && code <= 0x10FFFF && !surrogate ? size : 0;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + (bigEndian ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[at + (bigEndian ? 1 : 0)]);
    };
    std::string out;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unitAt(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        }
        appendUtf8(out, code);
    }
    return out;
}

}  // namespace

std::string asUtf8(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const std::size_t size = characterSize(text);
        if (size == 0) {
            appendUtf8(out, fromWindows1252(text[0]));
        }
        out.append(text.substr(0, size));
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return out;
}

std::string decodeText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
    }
    return asUtf8(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

}  // namespace backlot
