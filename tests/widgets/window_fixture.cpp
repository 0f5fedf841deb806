#include "tests/widgets/window_fixture.h"

#include "core/world/inspect.h"
#include "widgets/viewport/legend.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QMenu>

namespace backlot::ui {

const char* const WindowTest::kScene = R"({
  "format": "backlot-scene", "version": 1,
  "nodes": [{"id": "c", "at": [0, 0], "control": "signal"}, {"id": "w", "at": [-120, 0]},
            {"id": "e", "at": [120, 0]}, {"id": "n", "at": [0, 90]}, {"id": "s", "at": [0, -90]}],
  "roads": [{"id": "west", "from": "w", "to": "c"}, {"id": "east", "from": "c", "to": "e"},
            {"id": "north", "from": "c", "to": "n"}, {"id": "south", "from": "s", "to": "c"}],
  "buildings": [{"id": "hall", "outline": [[-60, -50], [-20, -50], [-20, -20], [-60, -20]], "height": 20}],
  "vehicles": [{"id": "car", "at": [-90, -1.75]}, {"id": "van", "type": "van", "at": [-40, 30]}],
  "crowds": [{"id": "folk", "count": 9, "area": [[30, 30], [42, 42]]}],
  "script": [{"time": 0, "actor": "car", "do": "cruise"}, {"time": 2, "actor": "car", "do": "stop"}]
})";

const char* const WindowTest::kYard = R"({
  "format": "backlot-scene", "version": 1,
  "nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [200, 0]}],
  "roads": [{"id": "main", "from": "w", "to": "e"}],
  "focus": {"at": [0, 10]},
  "lod": {"real_within": 40, "dummy_within": 100, "hysteresis": 5, "real_budget": 2},
  "vehicles": [{"id": "car", "at": [-20, -1.75]}, {"id": "rig", "type": "semi", "at": [10, 25]},
               {"id": "van", "type": "van", "at": [-60, 30]}, {"id": "taxi", "type": "taxi", "at": [-150, 30]}],
  "script": [{"time": 0, "actor": "car", "do": "cruise"}]
})";

void WindowTest::SetUp() {
    window_.resize(1300, 860);
    window_.show();
    window_.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window_, 60'000));
    window_.open({folder_.write("cross.scene.json", scene())}, [] {});
    settle();
    ASSERT_TRUE(session().isOpen());
}

bool WindowTest::eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60'000);
}

void WindowTest::settle() {
    ASSERT_TRUE(eventually([this] { return session().settled(); }));
    QCoreApplication::processEvents();
}

void WindowTest::goTo(Frame frame) {
    session().seek(frame);
    settle();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window_.windowHandle(), key, modifiers);
    settle();
}

void WindowTest::click(Vec3 point, Qt::MouseButton button) {
    QTest::mouseClick(&viewport(), button, {}, pixelOf(point));
}

void WindowTest::drag(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPoint from, QPoint to) {
    QTest::mousePress(&viewport(), button, modifiers, from);
    QTest::mouseMove(&viewport(), to);
    QTest::mouseRelease(&viewport(), button, modifiers, to);
}

void WindowTest::chooseFromContextMenu(const char* action) {
    auto& menu = *window_.findChildren<QMenu*>("contextMenu").last();
    const QList<QAction*> listed = menu.actions();
    const auto found = std::ranges::find(listed, QString(action), &QAction::objectName);
    ASSERT_NE(found, listed.end()) << action;
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*found).center());
    settle();
}

void WindowTest::choose(const char* comboBox, const QString& text) {
    auto& box = child<QComboBox>(comboBox);
    const int row = box.findText(text);
    ASSERT_GE(row, 0) << text.toStdString();
    QTest::mouseClick(&box, Qt::LeftButton);
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int i = 0; i < row; ++i) {
        QTest::keyClick(box.view(), Qt::Key_Down);
    }
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

QColor WindowTest::colourAt(Vec3 point) {
    return viewport().grab().toImage().pixelColor(pixelOf(point));
}

int WindowTest::countOf(Why reason) {
    const EventLog& events = session().moment().events;
    int count = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
        count += events[i].because.reason == reason ? 1 : 0;
    }
    return count;
}

bool WindowTest::holds(std::string_view condition) {
    return backlot::holds(parseCondition(condition).value(), [this](const ValuePath& path) {
        return valueAt(session().assets(), world(), path);
    });
}

Vec3 WindowTest::positionOf(std::string_view name) {
    return poseOf(session().assets(), *session().moment().world, id(name)).value().position;
}

QPoint WindowTest::pixelOf(Vec3 point) {
    const ScreenPoint pixel = Projector(viewport().camera()).project(point);
    return {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
}

void WindowTest::lookAt(Vec3 point, double distance, bool perspective) {
    viewport().setCamera({.target = point, .distance = distance, .perspective = perspective});
}

QString WindowTest::labelText(const char* name) const {
    return child<QLabel>(name).text();
}

int WindowTest::pixelsNear(Vec3 point, Colour colour, int reach) {
    const QImage image = viewport().grab().toImage();
    const QPoint centre = pixelOf(point);
    int count = 0;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const QRgb seen = image.pixel(centre + QPoint(x, y));
            const int miss = std::abs(qRed(seen) - qRed(colour)) + std::abs(qGreen(seen) - qGreen(colour)) +
                             std::abs(qBlue(seen) - qBlue(colour));
            count += miss < 60 ? 1 : 0;
        }
    }
    return count;
}

std::vector<std::string> WindowTest::legendValues(Overlay overlay) {
    std::vector<std::string> values;
    for (const Legend::Key& key : legendOf(overlay, world()).keys) {
        values.push_back(key.value);
    }
    return values;
}

}  // namespace backlot::ui
