#pragma once

#include "core/base/error.h"
#include "core/base/named_enum.h"

#include <algorithm>
#include <functional>
#include <variant>

/// Reaches a part of whatever a sheet describes, const or not.
#define PART(path) ([](auto& whole) -> auto& { return whole.path; })

namespace backlot::edit {

/// Nothing for a button, or where the selected items differ. A choice is its label.
using PropertyValue = std::variant<std::monostate, bool, double, std::string>;

/// One row of a form: a value of the selection, an option of a tool, or a setting.
struct Property {
    enum class Type : std::uint8_t { Number, Whole, Truth, Text, Choice, Button, Note };

    Type type = Type::Note;
    std::string group;  ///< The heading that it stands under.
    std::string key;    ///< Unique in its form: "road.lane_width".
    std::string label;
    std::string unit;
    std::string help;
    double least = 0;
    double most = 0;
    std::vector<std::string> choices;
    PropertyValue value;
    std::function<Result<>(const PropertyValue&)> store;

    /// A value that is refused changes nothing.
    Result<> set(const PropertyValue& wanted) const;
    /// Takes a number with a decimal point or a comma.
    Result<> setText(const std::string& text) const;
    std::string text() const;
};

using Properties = std::vector<Property>;

struct Range {
    double least = 0;
    double most = 0;
    const char* unit = "";
};

/// Describes one or several things of a type as rows of a form. What is set goes to all of them.
template <class T>
class Sheet {
public:
    using Mutation = std::function<void(T&)>;
    /// Carries out a change; `label` is that of the row.
    using Apply = std::function<Result<>(const std::string& label, const Mutation&)>;

    /// `things` is not empty.
    Sheet(Properties& rows, std::string prefix, std::string heading, std::vector<const T*> things,
          Apply apply)
        : group(std::move(heading)), rows_(rows), prefix_(std::move(prefix)), things_(std::move(things)),
          apply_(std::move(apply)) {}

    /// Of a thing that is changed in place, and outlives the rows.
    Sheet(Properties& rows, std::string heading, T& thing)
        : Sheet(rows, "tool", std::move(heading), {&thing},
                [&thing](const std::string&, const Mutation& change) {
                    change(thing);
                    return Result<>();
                }) {}

    const std::vector<const T*>& things() const { return things_; }

    Property& add(Property::Type type, const std::string& label, std::string help,
                  const std::function<PropertyValue(const T&)>& get,
                  std::function<void(T&, const PropertyValue&)> put) {
        Property& row =
            rows_.emplace_back(Property{type, group, keyFor(prefix_, label), label, {}, std::move(help)});
        row.value = get(*things_.front());
        if (std::ranges::any_of(things_, [&](const T* thing) { return get(*thing) != row.value; })) {
            row.value = {};
        }
        row.store = [apply = apply_, label, put = std::move(put)](const PropertyValue& value) {
            return apply(label, [&](T& thing) { put(thing, value); });
        };
        return row;
    }

    Property& number(const std::string& label, Range range, std::string help,
                     const std::function<double(const T&)>& get, std::function<void(T&, double)> put) {
        Property& row = add(Property::Type::Number, label, std::move(help), get,
                            [put = std::move(put)](T& thing, const PropertyValue& value) {
                                put(thing, std::get<double>(value));
                            });
        row.least = range.least;
        row.most = range.most;
        row.unit = range.unit;
        return row;
    }

    template <class Part>
    void number(const std::string& label, Part part, Range range, std::string help = {}) {
        using Stored = std::remove_cvref_t<std::invoke_result_t<Part, T&>>;
        Property& row = number(
            label, range, std::move(help), [=](const T& thing) { return static_cast<double>(part(thing)); },
            [=](T& thing, double value) { part(thing) = static_cast<Stored>(value); });
        row.type = std::is_integral_v<Stored> ? Property::Type::Whole : Property::Type::Number;
    }

    /// A truth or a text.
    template <class Part>
    void plain(const std::string& label, Part part, std::string help = {}) {
        using Stored = std::remove_cvref_t<std::invoke_result_t<Part, T&>>;
        add(
            std::is_same_v<Stored, bool> ? Property::Type::Truth : Property::Type::Text, label,
            std::move(help), [=](const T& thing) { return PropertyValue(part(thing)); },
            [=](T& thing, const PropertyValue& value) { part(thing) = std::get<Stored>(value); });
    }

    /// `get` may give an index past the keys, for "none of these".
    void choice(const std::string& label, const std::vector<std::string>& keys, std::string help,
                const std::function<std::size_t(const T&)>& get, std::function<void(T&, std::size_t)> put) {
        std::vector<std::string> labels(keys.size());
        std::ranges::transform(keys, labels.begin(), toLabel);
        const auto labelOf = [&](const T& thing) {
            return PropertyValue(get(thing) < labels.size() ? labels[get(thing)] : "Custom");
        };
        add(Property::Type::Choice, label, std::move(help), labelOf,
            [labels, put = std::move(put)](T& thing, const PropertyValue& value) {
                put(thing, std::ranges::find(labels, std::get<std::string>(value)) - labels.begin());
            })
            .choices = labels;
    }

    template <class Part>
    void choice(const std::string& label, Part part, std::string help = {}) {
        using Enum = std::remove_cvref_t<std::invoke_result_t<Part, T&>>;
        choice(
            label, keysOf<Enum>(), std::move(help),
            [=](const T& thing) { return static_cast<std::size_t>(part(thing)); },
            [=](T& thing, std::size_t index) { part(thing) = static_cast<Enum>(index); });
    }

    /// Of the rows that follow.
    std::string group;

private:
    static std::string keyFor(const std::string& prefix, std::string label) {
        std::ranges::replace(label, ' ', '_');
        label[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(label[0])));
        return prefix + "." + label;
    }

    Properties& rows_;
    std::string prefix_;
    std::vector<const T*> things_;
    Apply apply_;
};

Property noteRow(std::string group, std::string key, std::string label, std::string text);
Property buttonRow(std::string group, std::string key, std::string label, std::function<Result<>()> run);

}  // namespace backlot::edit
