#pragma once

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/schema/field.h"

#include <functional>
#include <optional>
#include <vector>

namespace backlot {

/// A view of one part of some state: a vector of records, a single record, or a column of numbers.
struct Table {
    Field row;  ///< Describes one row, and gives the table its name.
    std::span<std::byte> bytes;
    /// Makes room for that many rows, and returns their bytes.
    std::function<std::span<std::byte>(std::size_t rows)> resize;

    std::size_t rows() const { return bytes.size() / row.size(); }
};

/// Every table of some state. A state lists itself once, and can then be hashed, saved and compared.
class Tables {
public:
    /// `name` must be a literal.
    template <class Row, class Allocator>
    void add(std::string_view name, std::vector<Row, Allocator>& rows, Unit unit = Unit::None,
             std::string_view help = {}) {
        const auto resize = [&rows](std::size_t count) {
            rows.resize(count);
            return std::as_writable_bytes(std::span(rows));
        };
        tables_.push_back(
            {makeField<Row>(name, 0, unit, help), std::as_writable_bytes(std::span(rows)), resize});
    }

    template <class Row>
    void add(std::string_view name, Row& single, Unit unit = Unit::None, std::string_view help = {}) {
        const std::span<std::byte> bytes = std::as_writable_bytes(std::span(&single, 1));
        tables_.push_back(
            {makeField<Row>(name, 0, unit, help), bytes, [bytes](std::size_t) { return bytes; }});
    }

    std::span<const Table> all() const { return tables_; }

private:
    std::vector<Table> tables_;
};

Hash hashTables(const Tables& tables);
std::size_t bytesIn(const Tables& tables);

struct Difference {
    std::string table;
    std::size_t row = 0;
    std::string field;  ///< Empty in a column, and where one side has no such row.
};

/// The first place where two states of the same type differ.
std::optional<Difference> firstDifference(const Tables& a, const Tables& b);

/// The saved form names each table and each field with its layout, so that it can be read without the
/// records that wrote it.
std::vector<std::byte> saveTables(const Tables& tables);

/// Refuses bytes that are damaged or describe other records; the state is then unchanged.
Result<> loadTables(const Tables& tables, std::span<const std::byte> saved);

}  // namespace backlot
