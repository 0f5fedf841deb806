#pragma once

#include "tests/support/paths.h"
#include "widgets/shell/main_window.h"
#include "widgets/viewport/viewport.h"

#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <gmock/gmock.h>

namespace backlot::ui {

/// A window, paused at frame 0 of a signalled crossroads: "car" cruises in from the west and is told to
/// stop after two seconds, "van" is parked, and the crowd "folk" stands to the north-east.
class WindowTest : public testing::Test {
protected:
    static const char* const kScene;

    /// A yard where the real tier reaches 40 m from the origin and has a budget of two. "car" cruises in it,
    /// past the parked semi "rig"; "van" is parked in the dummy ring, and "taxi" beyond that.
    static const char* const kYard;

    void SetUp() override;
    virtual const char* scene() const { return kScene; }

    /// Runs the event loop until it holds; false if that takes a minute.
    static bool eventually(const std::function<bool()>& condition);
    /// Waits until all that was asked for is on show.
    void settle();
    void goTo(Frame frame);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});

    void click(Vec3 point, Qt::MouseButton button = Qt::LeftButton);
    void drag(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPoint from, QPoint to);
    /// By the id of an action.
    void chooseFromContextMenu(const char* action);
    /// Opens its list, and chooses with the keys.
    void choose(const char* comboBox, const QString& text);
    QColor colourAt(Vec3 point);
    /// How many pixels near a point have about this colour.
    int pixelsNear(Vec3 point, Colour colour, int reach = 6);
    std::vector<std::string> legendValues(Overlay overlay);

    const World& world() { return *session().moment().world; }
    const Vehicle& vehicle(std::string_view name) { return *world().findVehicle(id(name)); }
    int countOf(Why reason);
    /// At the frame on show.
    bool holds(std::string_view condition);
    Frame frame() { return session().moment().frame(); }
    EntityId id(std::string_view name) { return session().assets().idOf(name).value(); }
    Vec3 positionOf(std::string_view name);
    QPoint pixelOf(Vec3 point);
    void lookAt(Vec3 point, double distance, bool perspective = false);
    QString labelText(const char* name) const;

    template <class Widget>
    Widget& child(const char* name) const {
        auto* found = window_.findChild<Widget*>(name);
        return found ? *found : throw std::runtime_error(std::string("no widget is named ") + name);
    }
    Session& session() { return window_.session(); }
    Viewport& viewport() { return window_.viewport(); }

    test::TempDir folder_;
    MainWindow window_;
};

class YardTest : public WindowTest {
protected:
    const char* scene() const override { return kYard; }
};

}  // namespace backlot::ui
