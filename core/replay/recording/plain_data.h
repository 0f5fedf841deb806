#pragma once

#include "core/replay/recording/database.h"

#include <cstring>

// Lists of plain values as bytes: a count, then the values in the machine's own, little-endian, form.

namespace backlot::recording {

template <class T>
void putList(Bytes& out, const std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::uint64_t count = values.size();
    for (const std::span<const std::byte> part :
         {std::span<const std::byte>(std::as_bytes(std::span(&count, 1))),
          std::as_bytes(std::span(values))}) {
        out.insert(out.end(), part.begin(), part.end());
    }
}

/// Moves `in` past the list. One that is cut short gives nothing, and ends `in`.
template <class T>
std::vector<T> takeList(std::span<const std::byte>& in) {
    std::uint64_t count = 0;
    if (in.size() >= sizeof count) {
        std::memcpy(&count, in.data(), sizeof count);
    }
    if (in.size() < sizeof count || count > (in.size() - sizeof count) / sizeof(T)) {
        in = {};
        return {};
    }
    std::vector<T> values(count);
    std::ranges::copy(in.subspan(sizeof count, count * sizeof(T)),
                      std::as_writable_bytes(std::span(values)).begin());
    in = in.subspan(sizeof count + count * sizeof(T));
    return values;
}

}  // namespace backlot::recording
