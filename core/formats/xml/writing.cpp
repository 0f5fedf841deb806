#include "core/formats/xml/writing.h"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace backlot::xml {

Attribute::Attribute(const char* key, double number)
    : name(key), value(fmt::format("{:.10g}", std::abs(number) < 1e-10 ? 0 : number)) {}

Tag Tag::add(const char* name, std::initializer_list<Attribute> attributes) const {
    pugi::xml_node child = pugi::xml_node(node_).append_child(name);
    for (const Attribute& attribute : attributes) {
        std::string value = attribute.value;
        // XML 1.0 cannot hold most of these at all.
        std::ranges::replace_if(
            value, [](unsigned char c) { return c < ' '; }, ' ');
        child.append_attribute(attribute.name).set_value(value.c_str());
    }
    return Tag(child.internal_object());
}

Writer::Writer(const char* root) : document_(std::make_unique<pugi::xml_document>()) {
    document_->append_child(root);
}

Writer::~Writer() = default;

Tag Writer::top() const {
    return Tag(document_->document_element().internal_object());
}

std::string Writer::text() const {
    std::ostringstream stream;
    stream << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
    document_->save(stream, " ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return std::move(stream).str();
}

}  // namespace backlot::xml
