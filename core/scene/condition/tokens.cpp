#include "core/scene/condition/tokens.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kOperators = "=!<>&|";
constexpr std::string_view kEndsOfWords = " \t\r\n=!<>&|()\"'";

/// The token that starts the text; it has no spelling if its quote is never closed.
Token firstToken(std::string_view text) {
    const char first = text.front();
    if (first == '(' || first == ')') {
        return {Token::Kind::Symbol, text.substr(0, 1)};
    }
    if (kOperators.find(first) != std::string_view::npos) {
        return {Token::Kind::Symbol, text.substr(0, text.find_first_not_of(kOperators))};
    }
    if (first != '"' && first != '\'') {
        return {Token::Kind::Word, text.substr(0, text.find_first_of(kEndsOfWords))};
    }
    const std::size_t close = text.find(first, 1);
    if (close == std::string_view::npos) {
        return {Token::Kind::Quoted};
    }
    const std::string_view whole = text.substr(0, text.find_first_of(kEndsOfWords, close + 1));
    return {Token::Kind::Quoted, whole, text.substr(1, close - 1), whole.substr(close + 1)};
}

}  // namespace

Error errorAt(const Token& token, std::string cause) {
    return {{}, fmt::format("column {}", token.column), std::move(cause)};
}

Result<std::vector<Token>> tokensOf(std::string_view text) {
    std::size_t column = 1;
    const auto skip = [&](std::size_t bytes) {
        const std::string_view skipped = text.substr(0, bytes);
        column += std::ranges::count_if(skipped, [](char c) { return (c & 0xC0) != 0x80; });
        text.remove_prefix(skipped.size());
    };
    std::vector<Token> tokens;
    for (skip(text.find_first_not_of(kSpaces)); !text.empty(); skip(text.find_first_not_of(kSpaces))) {
        Token& token = tokens.emplace_back(firstToken(text));
        token.column = column;
        if (token.spelling.empty()) {
            return failure(errorAt(token, "this quote is never closed"));
        }
        skip(token.spelling.size());
    }
    tokens.push_back({.column = column});
    return tokens;
}

}  // namespace backlot
