#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <string>

namespace pugi {
class xml_document;
struct xml_node_struct;
}  // namespace pugi

namespace backlot::xml {

struct Attribute {
    Attribute(const char* key, std::string text) : name(key), value(std::move(text)) {}
    Attribute(const char* key, double number);
    Attribute(const char* key, std::integral auto number) : name(key), value(std::to_string(number)) {}

    const char* name;
    std::string value;
};

/// An element of a Writer's document.
class Tag {
public:
    explicit Tag(pugi::xml_node_struct* node) : node_(node) {}

    /// Returns the new last child.
    Tag add(const char* name, std::initializer_list<Attribute> attributes = {}) const;

private:
    pugi::xml_node_struct* node_;
};

class Writer {
public:
    explicit Writer(const char* root);
    ~Writer();

    Tag top() const;
    /// In UTF-8, with a declaration.
    std::string text() const;

private:
    std::unique_ptr<pugi::xml_document> document_;
};

}  // namespace backlot::xml
