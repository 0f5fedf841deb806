#include "core/base/named_enum.h"

#include <algorithm>

namespace backlot {

std::string toKey(std::string_view identifier) {
    std::string key;
    for (const char c : identifier) {
        const bool capital = c >= 'A' && c <= 'Z';
        if (capital && !key.empty()) {
            key += '_';
        }
        key += capital ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return key;
}

std::string toLabel(std::string_view key) {
    std::string label(key);
    std::ranges::replace(label, '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    return label;
}

std::vector<std::string> keysIn(std::string_view spelling) {
    constexpr std::string_view kSeparators = ", ";
    std::vector<std::string> keys;
    for (auto begin = spelling.find_first_not_of(kSeparators); begin != std::string_view::npos;) {
        const auto end = spelling.find_first_of(kSeparators, begin);
        keys.push_back(toKey(spelling.substr(begin, end - begin)));
        begin = spelling.find_first_not_of(kSeparators, end);
    }
    return keys;
}

}  // namespace backlot
