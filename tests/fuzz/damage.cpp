#include "tests/fuzz/damage.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <random>
#include <vector>

namespace backlot::fuzz {
namespace {

struct Piece {
    std::size_t at = 0;
    std::size_t size = 0;
};

std::vector<Piece> numbersIn(std::string_view text) {
    std::vector<Piece> pieces;
    for (std::size_t at = text.find_first_of("-0123456789"); at != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789.e+-", at), text.size());
        pieces.push_back({at, end - at});
        at = text.find_first_of("-0123456789", end);
    }
    return pieces;
}

/// What lies between these marks: each such piece, or with a `stride` of 2 every other one.
std::vector<Piece> piecesBetween(std::string_view text, char mark, std::size_t stride) {
    std::vector<std::size_t> marks;
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
        marks.push_back(at);
    }
    std::vector<Piece> pieces;
    for (std::size_t i = 0; i + 1 < marks.size(); i += stride) {
        pieces.push_back({marks[i], marks[i + 1] - marks[i]});
    }
    return pieces;
}

std::string otherNumber(std::string_view text, std::mt19937& random) {
    constexpr std::array kExtremes{"0",     "-1",    "1",          "2",           "0.001", "1e-9", "1e-320",
                                   "255",   "65536", "2147483647", "-2147483649", "1e6",   "1e19", "-1e308",
                                   "1e999", "nan",   "180",        "9999",        "0.5",   "17",   "-0.0"};
    constexpr std::array kFactors{-1.0, 0.01, 0.5, 0.999, 1.00001, 1.1, 2.0, 30.0};
    double value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return random() % 2 == 0 ? kExtremes.at(random() % kExtremes.size())
                             : fmt::format("{}", value * kFactors.at(random() % kFactors.size()));
}

}  // namespace

std::string damagedText(std::string text, std::uint32_t seed) {
    enum Kind : std::uint8_t { Extreme, SameNumber, SameWord, LostLine, RepeatedLine, SameLine };
    constexpr std::array kKinds{Extreme,  Extreme,  Extreme,  SameNumber,   SameNumber,
                                SameWord, SameWord, LostLine, RepeatedLine, SameLine};
    std::mt19937 random(seed);
    const Kind kind = kKinds.at(random() % kKinds.size());
    const bool ofWords = kind == SameWord;
    const std::vector<Piece> pieces =
        kind <= SameNumber ? numbersIn(text) : piecesBetween(text, ofWords ? '"' : '\n', ofWords ? 2 : 1);
    if (pieces.empty()) {
        return damagedBytes(std::move(text), seed);
    }
    const Piece piece = pieces[random() % pieces.size()];
    const Piece other = pieces[random() % pieces.size()];
    std::string replacement = kind == LostLine ? "" : text.substr(other.at, other.size);
    if (kind == Extreme) {
        replacement = otherNumber(text.substr(piece.at, piece.size), random);
    }
    return text.replace(piece.at, kind == RepeatedLine ? 0 : piece.size, replacement);
}

std::string damagedBytes(std::string bytes, std::uint32_t seed) {
    std::mt19937 random(seed);
    if (bytes.empty() || random() % 8 == 0) {
        return bytes.substr(0, random() % (bytes.size() + 1));
    }
    for (std::size_t left = 1 + random() % 6; left > 0; --left) {
        bytes[random() % bytes.size()] = static_cast<char>(random() % 3 == 0 ? 0xFF : random());
    }
    return bytes;
}

}  // namespace backlot::fuzz
