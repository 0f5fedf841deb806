#include "core/scene/suggest.h"

#include "core/scene/text_encoding.h"

#include <algorithm>
#include <vector>

namespace backlot {
namespace {

constexpr std::size_t kLongestWord = 60;

/// Insertions, removals, changes and swaps of neighbours, regardless of letter case.
std::size_t editsBetween(std::string_view first, std::string_view second) {
    const std::string a = lowerCase(first.substr(0, kLongestWord));
    const std::string b = lowerCase(second.substr(0, kLongestWord));
    const std::size_t stride = b.size() + 1;
    std::vector<std::size_t> table((a.size() + 1) * stride);
    const auto edits = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * stride + j]; };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                edits(i, j) = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            edits(i, j) = std::min({edits(i - 1, j) + 1, edits(i, j - 1) + 1, edits(i - 1, j - 1) + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                edits(i, j) = std::min(edits(i, j), edits(i - 2, j - 2) + 1);
            }
        }
    }
    return table.back();
}

}  // namespace

std::string inQuotes(std::string_view text) {
    std::size_t size = std::min(text.size(), kLongestWord);
    while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) {
        --size;  // Never cut a character in two.
    }
    return '"' + std::string(text.substr(0, size)) + (size < text.size() ? "...\"" : "\"");
}

std::string listOfChoices(std::span<const std::string> choices) {
    std::string list;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (i > 0) {
            list += i + 1 < choices.size() ? ", " : " or ";
        }
        list += choices[i];
    }
    return list;
}

const std::string& nearestWord(std::string_view word, std::span<const std::string> known) {
    return *std::ranges::min_element(known, {},
                                     [&](const std::string& one) { return editsBetween(word, one); });
}

std::string didYouMean(std::string_view word, std::span<const std::string> known) {
    if (known.empty()) {
        return {};
    }
    const std::string& nearest = nearestWord(word, known);
    const bool slip = editsBetween(word, nearest) <= (word.size() + 1) / 3;
    return slip ? "; did you mean " + inQuotes(nearest) + "?" : "";
}

}  // namespace backlot
