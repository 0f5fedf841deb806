#include "tests/editing/desk.h"

#include "core/editing/item_properties.h"
#include "core/editing/limits.h"
#include "core/scene/scene_file.h"
#include "tests/support/play.h"
#include "tests/support/scenes.h"

namespace backlot::edit {

Desk::Desk() {
    editor.on.said = [this](const std::string& words) { said = words; };
    editor.open(std::make_shared<const Scene>(newScene()));
}

void Desk::open(std::string_view keys) {
    Result<Scene> scene = readScene(test::sceneWith(keys));
    if (!scene) {
        throw std::runtime_error(scene.error().text());
    }
    editor.open(std::make_shared<const Scene>(std::move(*scene)));
    compile();
}

void Desk::compile() {
    editor.setAssets(test::compiled(editor.scene().setup));
}

void Desk::click(const Pointer& pointer) {
    editor.move(pointer);
    editor.press(pointer);
    editor.release(pointer);
}

void Desk::drag(std::initializer_list<Vec2> points) {
    editor.move(at(*points.begin()));
    editor.press(at(*points.begin()));
    for (const Vec2 point : points) {
        editor.move(at(point));
    }
    editor.release(at(*std::prev(points.end())));
}

void Desk::draw(ToolKind tool, std::initializer_list<Vec2> points) {
    editor.setTool(tool);
    for (const Vec2 point : points) {
        click(point);
    }
    editor.tool()->finish();
}

Property Desk::property(std::string_view key) {
    for (const Properties& rows : {editor.tool() ? editor.tool()->options() : Properties(),
                                   propertiesOf(editor), navmeshProperties(editor, NavProfile::Ped)}) {
        if (const auto found = std::ranges::find(rows, key, &Property::key); found != rows.end()) {
            return *found;
        }
    }
    throw std::out_of_range("no property " + std::string(key));
}

void Desk::set(std::string_view key, const PropertyValue& value) {
    const Result<> outcome = property(key).set(value);
    EXPECT_TRUE(outcome) << key << ": " << outcome.error().text();
}

const Map& Desk::compiled() {
    compile();
    return editor.assets()->map;
}

std::string Desk::text() const {
    return sceneText(editor.scene());
}

std::string Desk::faultOnReopening() const {
    const Result<Scene> again = readScene(text());
    if (!again) {
        return again.error().text();
    }
    return sceneText(*again) == text() ? "" : "it saves to other bytes";
}

std::string Desk::nodeAt(Vec2 point) const {
    const auto found = std::ranges::find_if(
        map().nodes, [&](const Node& node) { return glm::distance(Vec2(node.at), point) < 1; });
    return found == map().nodes.end() ? "" : found->id;
}

std::vector<std::size_t> Desk::crossings() {
    std::vector<std::size_t> arms;
    for (const Junction& junction : compiled().junctions) {
        if (junction.arms.size() > 2) {
            arms.push_back(junction.arms.size());
        }
    }
    std::ranges::sort(arms);
    return arms;
}

std::vector<Problem> Desk::problems(std::string_view rule) {
    compile();
    std::vector<Problem> found = findProblems(editor.scene(), *editor.assets(), Progress());
    std::erase_if(found, [&](const Problem& problem) { return !rule.empty() && problem.rule != rule; });
    return found;
}

}  // namespace backlot::edit
