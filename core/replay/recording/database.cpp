#include "core/replay/recording/database.h"

#include <array>
#include <fstream>
#include <sqlite3.h>
#include <zstd.h>

namespace backlot::recording {
namespace {

/// As SQLite's own limit on a blob.
constexpr unsigned long long kMostUnpacked = 1ULL << 30;

struct Binder {
    sqlite3_stmt* statement;
    int index;

    int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, index, text.data(), text.size(), nullptr, SQLITE_UTF8);
    }
    int operator()(std::span<const std::byte> bytes) const {
        return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), nullptr);
    }
};

}  // namespace

Bytes packed(std::span<const std::byte> bytes) {
    constexpr int kQuickLevel = 1;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kQuickLevel);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    Bytes out(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), out.data(), out.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();  // With room for the worst case, nothing else can fail.
    }
    out.resize(size);
    return out;
}

std::optional<Bytes> unpacked(std::span<const std::byte> bytes) {
    constexpr unsigned long long kBestRatio = 1 << 16;  // Beyond what zstd can reach.
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > kMostUnpacked || size > kBestRatio * bytes.size()) {
        return std::nullopt;
    }
    Bytes out(size);
    const bool whole = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size()) == size;
    return whole ? std::optional(std::move(out)) : std::nullopt;
}

std::int64_t Database::Row::whole(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::span<const std::byte> Database::Row::bytes(int column) const {
    const auto* data = static_cast<const std::byte*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Result<Database> Database::open(const std::filesystem::path& file, Mode mode) {
    std::error_code ignored;
    // A writer that was killed in a commit leaves a journal, and only a writer can undo that.
    const bool writes = mode == Mode::Write || std::filesystem::exists(file.string() + "-journal", ignored);
    // SQLite would take a relative name that starts with "file:" for a URI.
    return connect(std::filesystem::absolute(file, ignored).string(),
                   writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY, file, mode);
}

Result<Database> Database::inMemory(const std::filesystem::path& file) {
    return connect(":memory:", SQLITE_OPEN_READWRITE, file, Mode::Write);
}

Bytes Database::image() const {
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(
        sqlite3_serialize(connection_.get(), "main", &size, 0), sqlite3_free);
    if (!bytes) {
        throw std::bad_alloc();
    }
    const auto view = std::as_bytes(std::span(bytes.get(), static_cast<std::size_t>(size)));
    return {view.begin(), view.end()};
}

bool Database::isAsLongAsItSays() const {
    // SQLite's header has the size of a page at byte 16 and the number of pages at byte 28, high byte first.
    std::array<char, 32> header{};
    std::ifstream(file_, std::ios::binary).read(header.data(), header.size());
    const auto numberAt = [&](std::size_t at, std::size_t size) {
        std::uintmax_t number = 0;
        for (const char byte : std::span(header).subspan(at, size)) {
            number = number << 8 | static_cast<unsigned char>(byte);
        }
        return number;
    };
    std::error_code ignored;
    return std::filesystem::file_size(file_, ignored) >= numberAt(16, 2) * numberAt(28, 4);
}

Result<Database> Database::connect(const std::string& name, int flags, const std::filesystem::path& file,
                                   Mode mode) {
    constexpr int kWaitForLockMs = 10'000;
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
    Database database;
    database.file_ = file;
    database.mode_ = mode;
    database.connection_.reset(connection, sqlite3_close);
    if (status != SQLITE_OK) {
        return failure(database.lastError());
    }
    sqlite3_busy_timeout(connection, kWaitForLockMs);
    if (mode == Mode::Read) {
        // With this, a file that is shorter than its header says is read as far as it goes.
        sqlite3_db_config(connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
        sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    }
    return database;
}

Error Database::lastError() const {
    return {file_.string(),
            {},
            std::string(mode_ == Mode::Write ? "cannot be written: " : "cannot be read: ") +
                sqlite3_errmsg(connection_.get())};
}

Result<> Database::execute(const char* sql) {
    if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
        return failure(lastError());
    }
    return {};
}

Result<> Database::query(const char* sql, std::initializer_list<Parameter> parameters,
                         const std::function<bool(const Row&)>& take) const {
    sqlite3_stmt* statement = nullptr;
    int status = sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, sqlite3_finalize);
    int index = 0;
    for (const Parameter& parameter : parameters) {
        status = status == SQLITE_OK ? std::visit(Binder{statement, ++index}, parameter) : status;
    }
    while (status == SQLITE_OK || status == SQLITE_ROW) {
        status = sqlite3_step(statement);
        if (status == SQLITE_ROW && take && !take(Row(statement))) {
            return {};
        }
    }
    return status == SQLITE_DONE ? Result<>() : failure(lastError());
}

}  // namespace backlot::recording
