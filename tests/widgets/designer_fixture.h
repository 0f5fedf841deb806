#pragma once

#include "tests/widgets/window_fixture.h"

namespace backlot::ui {

/// A designer's hands. Each event goes in through the native window, as the window system's do, so focus,
/// shortcuts and modal dialogs all play their parts.
class DesignerTest : public WindowTest {
protected:
    /// Waits until the run, the problems and all answers have caught up.
    void catchUp();

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void clickOn(QWidget& widget, std::optional<QPoint> at = {}, Qt::MouseButton button = Qt::LeftButton,
                 Qt::KeyboardModifiers modifiers = {});
    void clickAt(Vec2 point, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void hoverAt(Vec2 point);
    /// `beforeRelease` sees the gesture under way.
    void stroke(
        std::initializer_list<Vec2> points, const std::function<void()>& beforeRelease = [] {});
    /// By the id of its action, on either toolbar.
    void clickButton(const char* action);
    /// Into a field of a form, and then Enter.
    void type(const char* field, const QString& text);
    void dropFile(const std::filesystem::path& file, Vec2 point);

    /// The question that is being asked; empty if there is none.
    QString question() const;
    void answer(const QString& button);
    /// Types into a field of the open dialog, and presses Enter.
    void reply(const char* field, const QString& text);
    void nameFile(const std::filesystem::path& file) { reply("fileNameEdit", file.c_str()); }

    void clickTab(const QString& panel);
    /// All that a painted view says.
    std::string report(const char* name);

    /// One that is on show, and scrolled into view.
    QWidget& field(const QString& name);
    edit::Editor& editor() { return window_.editing().editor(); }
    const AuthoredMap& map() { return editor().scene().setup.map; }
    std::string text();

    /// Saves the window as NAME.png in the folder that BACKLOT_PICTURES names, if it is set.
    void picture(const char* name, QWidget* subject = nullptr);

    int actions_ = 0;  ///< Clicks, drags and key presses so far.

private:
    QPoint inWindow(Vec2 point);
};

}  // namespace backlot::ui
