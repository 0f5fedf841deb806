#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace backlot::ui {

// Every search box works alike: each word typed must occur, in any order and any case.

std::vector<std::string> searchWords(std::string_view typed);
bool hasAll(std::string text, const std::vector<std::string>& words);

}  // namespace backlot::ui
