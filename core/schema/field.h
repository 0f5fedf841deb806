#pragma once

#include "core/base/entity_id.h"
#include "core/base/maths.h"
#include "core/schema/unit.h"

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace backlot {

enum class FieldType : std::uint8_t { Bool, Signed, Unsigned, Real, Enum, Entity, Record, Bytes };

struct RecordType;

/// One member of a record. Saving, hashing, diffing and inspection are functions over tables of these.
struct Field {
    std::string_view name;  ///< As in the source; toKey gives the name that users see.
    std::string_view help;
    std::size_t offset = 0;
    std::size_t elementSize = 0;
    std::size_t count = 1;  ///< More than one for vectors and arrays.
    FieldType type = FieldType::Bytes;
    Unit unit = Unit::None;
    const std::vector<std::string>& (*enumKeys)() = nullptr;
    const RecordType* record = nullptr;

    constexpr std::size_t size() const { return elementSize * count; }
};

/// A record declares `static const RecordType kType;` and defines it with DESCRIBE_RECORD.
struct RecordType {
    std::string_view name;
    std::size_t size = 0;
    std::span<const Field> fields;
};

namespace detail {

template <class T>
struct Elements {
    using Type = T;
};
template <class T, std::size_t N>
struct Elements<std::array<T, N>> {
    using Type = typename Elements<T>::Type;
};
template <glm::length_t N, class T>
struct Elements<glm::vec<N, T>> {
    using Type = T;
};

}  // namespace detail

template <class Member>
constexpr Field makeField(std::string_view name, std::size_t offset, Unit unit, std::string_view help) {
    using T = typename detail::Elements<Member>::Type;
    constexpr std::size_t kElementSize = sizeof(T);
    Field field{name, help, offset, kElementSize, sizeof(Member) / kElementSize, FieldType::Bytes, unit};
    if constexpr (std::is_same_v<T, bool>) {
        field.type = FieldType::Bool;
    } else if constexpr (std::is_same_v<T, EntityId>) {
        field.type = FieldType::Entity;
    } else if constexpr (std::is_floating_point_v<T>) {
        field.type = FieldType::Real;
    } else if constexpr (std::is_integral_v<T>) {
        field.type = std::is_signed_v<T> ? FieldType::Signed : FieldType::Unsigned;
    } else if constexpr (std::is_class_v<T>) {
        field.type = FieldType::Record;
        field.record = &T::kType;
    } else if constexpr (!std::is_same_v<T, std::byte>) {
        field.type = FieldType::Enum;
        field.enumKeys = &keysOf<T>;
    }
    return field;
}

template <class Member>
constexpr Field makeField(std::string_view name, std::size_t offset, std::string_view help) {
    return makeField<Member>(name, offset, Unit::None, help);
}

/// Whether the fields, in order, tile the record: none is forgotten, and there is no padding to hash.
template <class Record>
constexpr bool coversEveryByte(std::span<const Field> fields) {
    std::size_t covered = 0;
    for (const Field& field : fields) {
        if (field.offset != covered) {
            return false;
        }
        covered += field.size();
    }
    return covered == sizeof(Record) && std::is_trivially_copyable_v<Record>;
}

}  // namespace backlot

/// FIELD(Cruise, lane, "help") or FIELD(Cruise, blockedFor, Unit::Seconds, "help").
#define FIELD(Record, member, ...)                                                                           \
    ::backlot::makeField<decltype(Record::member)>(#member, offsetof(Record, member), __VA_ARGS__)

/// A member that is stored as it is, whatever its type.
#define BYTES(Record, member, help)                                                                          \
    ::backlot::makeField<std::array<std::byte, sizeof(Record::member)>>(#member, offsetof(Record, member),   \
                                                                        help)

/// Bytes that only align the record; they stay zero, and are never shown.
#define PADDING(Record, member) BYTES(Record, member, "")

/// Defines Record::kType from its table of fields, and checks the table against the record.
#define DESCRIBE_RECORD(Record, fields)                                                                      \
    static_assert(::backlot::coversEveryByte<Record>(fields), "a field is missing, or there is padding");    \
    const ::backlot::RecordType Record::kType {                                                              \
        #Record, sizeof(Record), fields                                                                      \
    }
