#pragma once

#include <string>
#include <string_view>

namespace backlot {

/// The text as valid UTF-8. A byte that is no part of a UTF-8 character is read as Windows-1252.
std::string asUtf8(std::string_view text);

/// A file's bytes as UTF-8 with no byte-order mark. UTF-16 is known by its mark.
std::string decodeText(std::string_view bytes);

/// Folds only ASCII letters, so that no locale can change the result.
std::string lowerCase(std::string_view text);

}  // namespace backlot
