#include "tests/widgets/designer_fixture.h"

#include "core/scene/scene_file.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>

namespace backlot::ui {

void DesignerTest::catchUp() {
    const auto settled = [this] { return window_.editing().settled() && window_.debugging().settled(); };
    do {
        ASSERT_TRUE(eventually(settled));
        QCoreApplication::processEvents();
    } while (!settled());
}

void DesignerTest::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    // With no window manager, nothing gives the focus back after a dialog.
    if (!QApplication::activeModalWidget() && !window_.isActiveWindow()) {
        window_.activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&window_, 60'000));
    }
    QTest::keyClick(window_.windowHandle(), key, modifiers);
    ++actions_;
    catchUp();
}

void DesignerTest::clickOn(QWidget& widget, std::optional<QPoint> at, Qt::MouseButton button,
                           Qt::KeyboardModifiers modifiers) {
    ASSERT_TRUE(widget.isVisible()) << widget.objectName().toStdString();
    QWindow* native = widget.window()->windowHandle();
    // On a busy machine a fresh dialog has yet to get its size from the display, and would miss the click.
    ASSERT_TRUE(eventually([&] { return native->isExposed() && native->size() == widget.window()->size(); }));
    const QPoint point = widget.mapTo(widget.window(), at.value_or(widget.rect().center()));
    QTest::mouseMove(native, point);
    QTest::mouseClick(native, button, modifiers, point);
    ++actions_;
    catchUp();
}

void DesignerTest::clickAt(Vec2 point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    clickOn(viewport(), viewport().mapFrom(&window_, inWindow(point)), button, modifiers);
}

QPoint DesignerTest::inWindow(Vec2 point) {
    const ScreenPoint pixel = Projector(viewport().camera()).project({point, 0});
    const QPoint at = QPointF(pixel.x, pixel.y).toPoint();
    EXPECT_TRUE(viewport().rect().contains(at)) << point.x << ", " << point.y << " is out of view";
    return viewport().mapTo(&window_, at);
}

void DesignerTest::hoverAt(Vec2 point) {
    QTest::mouseMove(window_.windowHandle(), inWindow(point));
}

void DesignerTest::stroke(std::initializer_list<Vec2> points, const std::function<void()>& beforeRelease) {
    hoverAt(*points.begin());
    QTest::mousePress(window_.windowHandle(), Qt::LeftButton, {}, inWindow(*points.begin()));
    std::ranges::for_each(points, [this](Vec2 point) { hoverAt(point); });
    beforeRelease();
    QTest::mouseRelease(window_.windowHandle(), Qt::LeftButton, {}, inWindow(*std::prev(points.end())));
    ++actions_;
    catchUp();
}

void DesignerTest::clickButton(const char* action) {
    const QList<QToolButton*> buttons = window_.findChildren<QToolButton*>();
    const auto found = std::ranges::find(buttons, window_.actionTable()[action], &QToolButton::defaultAction);
    ASSERT_NE(found, buttons.end()) << action;
    clickOn(**found);
}

QWidget& DesignerTest::field(const QString& name) {
    QCoreApplication::processEvents();
    for (QScrollArea* form : window_.findChildren<QScrollArea*>()) {
        auto* found = form->widget() ? form->widget()->findChild<QWidget*>(name) : nullptr;
        // A tab that is behind another is moved out of the window.
        if (found && form->isVisible() && form->mapTo(form->window(), QPoint()).x() >= 0) {
            form->ensureWidgetVisible(found);
            return *found;
        }
    }
    throw std::out_of_range("no field on show is named " + name.toStdString());
}

void DesignerTest::type(const char* field, const QString& text) {
    QWidget& box = this->field(field);
    clickOn(box);
    QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, Qt::Key_Return);
    catchUp();
}

void DesignerTest::dropFile(const std::filesystem::path& file, Vec2 point) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file.c_str())});
    QDragEnterEvent enter(inWindow(point), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(inWindow(point), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window_, &enter);
    QCoreApplication::sendEvent(&window_, &drop);
}

QString DesignerTest::question() const {
    const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    return box ? box->text() : QString();
}

void DesignerTest::answer(const QString& button) {
    ASSERT_TRUE(eventually([this] { return !question().isEmpty(); }));
    const QList<QAbstractButton*> buttons =
        qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->buttons();
    const auto found = std::ranges::find(buttons, button, &QAbstractButton::text);
    ASSERT_NE(found, buttons.end()) << question().toStdString();
    clickOn(**found);
}

void DesignerTest::reply(const char* field, const QString& text) {
    QWidget* dialog = QApplication::activeModalWidget();
    auto* box = dialog ? dialog->findChild<QLineEdit*>(field) : nullptr;
    ASSERT_NE(box, nullptr) << field;
    // A file dialog heeds a typed path only while its field has the focus. qWaitForWindowActive would not do:
    // a dialog passes it while its parent is active.
    dialog->activateWindow();
    box->setFocus();
    ASSERT_TRUE(eventually([box] { return box->hasFocus(); })) << field;
    box->selectAll();
    QTest::keyClicks(box, text);
    QTest::keyClick(box, Qt::Key_Return);
    catchUp();
}

void DesignerTest::clickTab(const QString& panel) {
    for (QTabBar* tabs : window_.findChildren<QTabBar*>()) {
        for (int i = 0; tabs->isVisible() && i < tabs->count(); ++i) {
            if (tabs->tabText(i) == panel) {
                clickOn(*tabs, tabs->tabRect(i).center());
                return;
            }
        }
    }
    FAIL() << "no tab is named " << panel.toStdString();
}

std::string DesignerTest::report(const char* name) {
    QCoreApplication::processEvents();
    return child<QWidget>(name).accessibleDescription().toStdString();
}

std::string DesignerTest::text() {
    return sceneText(editor().scene());
}

void DesignerTest::picture(const char* name, QWidget* subject) {
    if (const QString folder = qEnvironmentVariable("BACKLOT_PICTURES"); !folder.isEmpty()) {
        QCoreApplication::processEvents();
        viewport().finishRendering();
        EXPECT_TRUE((subject ? subject : &window_)->grab().save(folder + "/" + name + ".png"));
    }
}

}  // namespace backlot::ui
