// Clicks, types, undoes and seeks at random. BACKLOT_MONKEY_EVENTS and BACKLOT_MONKEY_SEED choose another
// run.

#include "core/scene/scene_file.h"
#include "tests/support/process.h"
#include "tests/widgets/designer_fixture.h"

#include <QFileDialog>
#include <QMenu>
#include <QTimer>

#include <random>

namespace backlot::ui {
namespace {

/// Counts input, and keeps the monkey away from files that are not its own and from closing the window.
class Keeper : public QObject {
public:
    explicit Keeper(MainWindow& window) : window_(window) {
        qApp->installEventFilter(this);
        for (QMenu* menu : window.findChildren<QMenu*>()) {
            menu->menuAction()->setEnabled(!menu->title().startsWith("Open "));
        }
        // A menu that runs an event loop of its own would wait for the monkey for ever.
        connect(&rescue_, &QTimer::timeout, [] {
            if (QWidget* popup = QApplication::activePopupWidget()) {
                popup->close();
            }
        });
        rescue_.start(1000);
    }

    int events = 0;

    bool eventFilter(QObject* target, QEvent* event) override {
        const QEvent::Type type = event->type();
        const bool isInput = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease ||
                             type == QEvent::MouseMove || type == QEvent::KeyPress ||
                             type == QEvent::KeyRelease || type == QEvent::Wheel;
        events += isInput && target->isWindowType() ? 1 : 0;
        const bool opensFiles = target->inherits("QFileDialog") || target->objectName() == "startPage";
        if (type == QEvent::Show && opensFiles) {
            static_cast<QWidget*>(target)->setEnabled(false);
            QMetaObject::invokeMethod(target, "reject", Qt::QueuedConnection);
        }
        if (type == QEvent::Close && (target == &window_ || target == window_.windowHandle())) {
            event->ignore();
            return true;
        }
        return false;
    }

private:
    MainWindow& window_;
    QTimer rescue_;
};

class Monkey : public DesignerTest {
protected:
    const char* scene() const override {
        static const std::string text =
            test::contentsOf(test::sourceDir() / "tests/fuzz/inputs/street.scene.json");
        return text.c_str();
    }

    int below(std::size_t count) { return static_cast<int>(random_() % count); }

    template <class Item>
    Item oneOf(std::initializer_list<Item> items) {
        return items.begin()[below(items.size())];
    }

    QWidget& front() {
        QWidget* popup = QApplication::activePopupWidget();
        return popup                               ? *popup
               : QApplication::activeModalWidget() ? *QApplication::activeModalWidget()
                                                   : window_;
    }

    QPoint pointIn(const QWidget& widget) {
        return widget.mapTo(widget.window(), QPoint(below(widget.width() + 1), below(widget.height() + 1)));
    }

    /// Half of the time the viewport, and otherwise any widget that shows.
    QWidget& target() {
        QList<QWidget*> all = front().findChildren<QWidget*>();
        all.removeIf(
            [this](QWidget* each) { return each->window() != &front() || each->visibleRegion().isEmpty(); });
        return &front() == &window_ && below(2) == 0 ? viewport()
               : all.empty()                         ? front()
                                                     : *all[below(all.size())];
    }

    void usePointer() {
        const QWidget& widget = target();
        const QPointer<QWindow> native = widget.window()->windowHandle();
        const auto button = oneOf({Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::LeftButton,
                                   Qt::RightButton, Qt::MiddleButton});
        const auto held = oneOf({Qt::NoModifier, Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier,
                                 Qt::ControlModifier, Qt::AltModifier});
        const QPoint from = pointIn(widget);
        const QPoint to = below(3) == 0 ? pointIn(widget) : from;
        // Any of these may close the window that the next is meant for.
        const std::function<void()> steps[] = {
            [&] { QTest::mouseMove(native, from); }, [&] { QTest::mousePress(native, button, held, from); },
            [&] { QTest::mouseMove(native, (from + to) / 2); },
            [&] { below(12) == 0 ? useKeys() : QTest::mouseMove(native, to); },
            [&] { QTest::mouseRelease(native, button, held, to); }};
        for (const auto& step : steps) {
            if (native) {
                step();
            }
        }
    }

    void strike(Qt::Key key, Qt::KeyboardModifiers held = {}) {
        QTest::keyClick(front().windowHandle(), key, held);
    }

    void useKeys() {
        if (QApplication::focusWidget() && QApplication::focusWidget()->focusPolicy() != Qt::NoFocus &&
            below(2) == 0) {
            for (const char c :
                 oneOf<std::string_view>({"0", "-1", "7", "2.5", "1e9", "car", "car.speed > 1", "<b>'"})) {
                QTest::keyClick(front().windowHandle(), c);
            }
        }
        strike(oneOf({Qt::Key_Return, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Tab, Qt::Key_Delete,
                      Qt::Key_Backspace, Qt::Key_Down, Qt::Key_Up, Qt::Key_Left, Qt::Key_Right, Qt::Key_Space,
                      static_cast<Qt::Key>(Qt::Key_A + below(26))}));
    }

    void useAnAction() {
        const auto& entries = window_.actionTable().entries();
        const auto& [spec, action] = entries[below(entries.size())];
        if (action->isEnabled() && (!spec.enabled || spec.enabled())) {
            action->trigger();
        }
    }

    void act() {
        const int choice = below(100);
        if (&front() != &window_) {
            choice < 50 ? usePointer() : choice < 80 ? useKeys() : strike(Qt::Key_Escape);
        } else if (choice < 40) {
            usePointer();
        } else if (choice < 60) {
            useKeys();
        } else if (choice < 70) {
            strike(Qt::Key_Z, below(3) == 0 ? Qt::ControlModifier | Qt::ShiftModifier : Qt::ControlModifier);
        } else if (choice < 75) {
            session().seek(below(300));
        } else if (choice < 80) {
            session().select(
                session().assets().idOf(oneOf({"car", "rig", "walker", "red#1", "c"})).value_or(EntityId()));
        } else {
            useAnAction();
        }
    }

    /// Whatever it has done, the scene can be saved and read back. Then it starts afresh.
    void checkAndStartAgain() {
        for (QDialog* dialog : window_.findChildren<QDialog*>()) {
            dialog->reject();
        }
        while (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        }
        const Result<Scene> saved = readScene(text());
        EXPECT_TRUE(saved) << saved.error().text();
        session().open({folder_.write("cross.scene.json", scene())});
        session().setPlaying(false);
        settle();
        window_.activateWindow();
    }

private:
    std::mt19937 random_{static_cast<unsigned>(qEnvironmentVariableIntValue("BACKLOT_MONKEY_SEED"))};
};

TEST_F(Monkey, CannotCrashTheWindowOrSpoilTheScene) {
    constexpr int kEventsInARound = 2500;
    const int wanted = qEnvironmentVariable("BACKLOT_MONKEY_EVENTS", "5000").toInt();
    Keeper keeper(window_);
    int edits = 0;
    while (keeper.events < wanted && !HasFailure()) {
        for (const int end = keeper.events + kEventsInARound; keeper.events < end;) {
            const Scene* before = &editor().scene();
            act();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            edits += &editor().scene() != before ? 1 : 0;
        }
        checkAndStartAgain();
    }
    EXPECT_GT(edits, wanted / 1000);
}

}  // namespace
}  // namespace backlot::ui
