#pragma once

#include "core/base/error.h"
#include "core/base/words.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace pugi {
struct xml_node_struct;
}

namespace backlot::xml {

/// After unpacking.
inline constexpr std::uintmax_t kMaxBytes = std::uintmax_t{256} << 20;

/// A view of one element. One that is absent has no attributes and no children. What is wrong with one is
/// thrown, and readFile turns it into an error with the line.
class Element {
public:
    explicit Element(pugi::xml_node_struct* node = nullptr) : node_(node) {}
    explicit operator bool() const { return node_ != nullptr; }

    std::string_view name() const;
    Element child(const char* name) const;
    /// With no name, all of them.
    std::vector<Element> children(const char* name = nullptr) const;

    bool has(const char* attribute) const;
    /// Empty if it is absent.
    std::string_view text(const char* attribute) const;
    std::string_view requiredText(const char* attribute) const;
    /// Always finite. Without a fallback it is required.
    double number(const char* attribute, std::optional<double> fallback = {}) const;
    int whole(const char* attribute, std::optional<int> fallback = {}) const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    pugi::xml_node_struct* node_;
};

/// The parts of a text between separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n");

/// Gives `read` the top element, which must be named `root`. The file may be gzipped.
Result<> readFile(const std::filesystem::path& file, std::string_view root,
                  const std::function<void(Element)>& read);

}  // namespace backlot::xml
