#include "core/scene/trace.h"

#include <fmt/format.h>

#include <charconv>

namespace backlot {
namespace {

constexpr std::size_t kNumbers = 7;
constexpr std::size_t kLongestNumber = 32;  ///< Characters, with its comma.

double toThousandths(double value) {
    return std::rint(value * 1000);
}

/// The columns from x to width, in thousandths.
std::array<double, kNumbers> numbersOf(const Pose& pose) {
    const double heading = toThousandths(headingOf(pose.forward));
    return {toThousandths(pose.position.x),   toThousandths(pose.position.y), toThousandths(pose.position.z),
            heading == 360'000 ? 0 : heading, toThousandths(pose.speed),      toThousandths(pose.length),
            toThousandths(pose.width)};
}

/// Formatting a double would take most of a row's time, so this writes whole numbers.
char* putThousandths(char* at, double thousandths) {
    char* const limit = at + kLongestNumber;
    if (!(std::abs(thousandths) < 1e18)) {
        return std::to_chars(at, limit, thousandths / 1000).ptr;  // A broken value must show as what it is.
    }
    if (thousandths < 0) {
        *at++ = '-';
    }
    const auto digits = static_cast<std::uint64_t>(std::abs(thousandths));
    at = std::to_chars(at, limit, digits / 1000).ptr;
    auto fraction = static_cast<unsigned>(digits % 1000);
    if (fraction != 0) {
        *at++ = '.';
    }
    for (; fraction != 0; fraction = fraction % 100 * 10) {
        *at++ = static_cast<char>('0' + fraction / 100);
    }
    return at;
}

}  // namespace

Value traceValue(const Assets& assets, Frame frame, const Pose& pose, TraceColumn column) {
    switch (column) {
    case TraceColumn::Frame:
        return std::int64_t{frame};
    case TraceColumn::Id:
        return assets.nameOf(pose.id);
    case TraceColumn::Kind:
        return Keyword{keyOf(pose.id.kind())};
    case TraceColumn::Tier:
        return pose.tier.empty() ? Value() : Keyword{std::string(pose.tier)};
    case TraceColumn::Vehicle:
        return pose.vehicle ? assets.nameOf(pose.vehicle) : Value();
    case TraceColumn::Seat:
        return pose.seat != kNoSeat ? std::int64_t{pose.seat} : Value();
    default:
        return numbersOf(pose)[static_cast<int>(column) - static_cast<int>(TraceColumn::X)] / 1000 + 0.0;
    }
}

std::string traceHeader() {
    return fmt::format("{}\n", fmt::join(keysOf<TraceColumn>(), ","));
}

void appendTraceRows(std::string& out, const Assets& assets, Frame frame, std::span<const Pose> poses) {
    const std::string start = fmt::format("{},", frame);
    std::array<char, kNumbers * kLongestNumber + 1> numbers{};
    for (const Pose& pose : poses) {
        char* end = numbers.data();
        for (const double thousandths : numbersOf(pose)) {
            *end++ = ',';
            end = putThousandths(end, thousandths);
        }
        *end++ = ',';
        out += start;
        out += csvCell(assets.nameOf(pose.id));
        out += ',';
        out += keyOf(pose.id.kind());
        out.append(numbers.data(), end);
        out += pose.tier;
        out += ',';
        if (pose.vehicle) {
            out += csvCell(assets.nameOf(pose.vehicle));
        }
        out += ',';
        if (pose.seat != kNoSeat) {
            out += std::to_string(pose.seat);
        }
        out += '\n';
    }
}

std::string csvCell(std::string text) {
    if (std::ranges::none_of(text, [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; })) {
        return text;
    }
    std::string cell = "\"";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell + '"';
}

}  // namespace backlot
