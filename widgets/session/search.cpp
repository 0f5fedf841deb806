#include "widgets/session/search.h"

#include <algorithm>

namespace backlot::ui {
namespace {

char lowered(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace

std::vector<std::string> searchWords(std::string_view typed) {
    std::vector<std::string> words(1);
    for (const char c : typed) {
        if (c == ' ') {
            words.emplace_back();
        } else {
            words.back() += lowered(c);
        }
    }
    std::erase(words, "");
    return words;
}

bool hasAll(std::string text, const std::vector<std::string>& words) {
    std::ranges::transform(text, text.begin(), lowered);
    return std::ranges::all_of(words, [&](const auto& word) { return text.find(word) != std::string::npos; });
}

}  // namespace backlot::ui
