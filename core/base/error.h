#pragma once

#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace backlot {

/// What is wrong with some input, and where. Warnings have the same shape.
struct Error {
    std::string file;   ///< Left empty by code that does not know it; its caller fills it in.
    std::string place;  ///< "line 12, column 3", "roads[4].to", "byte 1024"
    std::string cause;

    /// One line, "file: place: cause", without the parts that are empty.
    std::string text() const;
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> failure(Error error) {
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> failure(std::string place, std::string cause) {
    return failure(Error{{}, std::move(place), std::move(cause)});
}

}  // namespace backlot
