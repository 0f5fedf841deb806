#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace backlot::recording {

using Bytes = std::vector<std::byte>;

/// Compresses, with a checksum.
Bytes packed(std::span<const std::byte> bytes);
/// None if they are damaged.
std::optional<Bytes> unpacked(std::span<const std::byte> bytes);

inline std::span<const std::byte> bytesOf(std::string_view text) {
    return std::as_bytes(std::span(text));
}

inline std::string_view textOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// One SQLite file. Errors name it.
class Database {
public:
    enum class Mode : std::uint8_t { Read, Write };
    using Parameter = std::variant<std::int64_t, std::string_view, std::span<const std::byte>>;

    /// Its blobs and texts last until the next row.
    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

        std::int64_t whole(int column) const;
        std::span<const std::byte> bytes(int column) const;
        std::string_view text(int column) const { return textOf(bytes(column)); }

    private:
        sqlite3_stmt* statement_;
    };

    static Result<Database> open(const std::filesystem::path& file, Mode mode);

    /// An empty one in memory, whose errors name that file.
    static Result<Database> inMemory(const std::filesystem::path& file);

    /// The bytes that it has, or would have, as a file.
    Bytes image() const;
    /// False if the file has fewer pages than its header counts.
    bool isAsLongAsItSays() const;

    /// Statements with no parameters and no results.
    Result<> execute(const char* sql);
    /// One statement. `take` is given each row, until it returns false.
    Result<> query(const char* sql, std::initializer_list<Parameter> parameters,
                   const std::function<bool(const Row&)>& take = {}) const;

private:
    static Result<Database> connect(const std::string& name, int flags, const std::filesystem::path& file,
                                    Mode mode);
    Error lastError() const;

    std::filesystem::path file_;
    Mode mode_ = Mode::Read;
    std::shared_ptr<sqlite3> connection_;
};

}  // namespace backlot::recording
