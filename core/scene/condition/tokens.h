#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace backlot {

struct Token {
    enum class Kind : std::uint8_t { Word, Quoted, Symbol, End };

    Kind kind = Kind::End;
    std::string_view spelling;
    std::string_view quoted;  ///< What stands between the quotes.
    std::string_view tail;    ///< What follows the closing quote, as in `"my car".speed`.
    std::size_t column = 0;   ///< In characters, from 1.
};

/// The last token is the end. The tokens point into `text`.
Result<std::vector<Token>> tokensOf(std::string_view text);

Error errorAt(const Token& token, std::string cause);

}  // namespace backlot
