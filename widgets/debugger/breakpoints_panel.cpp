#include "widgets/debugger/breakpoints_panel.h"

#include "widgets/theme/parts.h"

#include <QAction>
#include <QBoxLayout>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

namespace backlot::ui {
namespace {

constexpr const char* kHelp = "Such as:  car.speed > 15  ·  collision  ·  refusal ann  ·  red_light bus";

QStringList eventWords() {
    QStringList words;
    for (const std::string_view word : Breakpoint::kEventWords) {
        words << qt(word);
    }
    for (const auto* keys : {&keysOf<EventKind>(), &keysOf<Why>()}) {
        std::ranges::transform(*keys, std::back_inserter(words), qt);
    }
    return words;
}

class BreakpointsPanel : public QWidget {
public:
    BreakpointsPanel(Session& session, QWidget& view, QAction* previous, QAction* next)
        : session_(session), view_(view), entry_(new QLineEdit), list_(new QListWidget),
          empty_(makeEmptyNote(*list_)), remove_(makeToolButton("close", "Remove the chosen breakpoint")),
          footer_(makeLabel("footer", 1)) {
        entry_->setObjectName("breakpointEntry");
        entry_->setPlaceholderText("A condition or an event, then Enter");
        entry_->setCompleter(new QCompleter(eventWords(), entry_));
        list_->setObjectName("breakpoints");
        list_->setSpacing(2);
        empty_->setText("Playing pauses at a breakpoint, and you can search for one in both directions.");
        remove_->setObjectName("removeBreakpoint");
        footer_->setObjectName("breakpointHelp");
        footer_->setText(kHelp);

        auto* tools = new QHBoxLayout;
        tools->setContentsMargins(8, 6, 8, 4);
        tools->setSpacing(6);
        tools->addWidget(entry_, 1);
        for (const auto& [action, text] : {std::pair(previous, "Previous"), {next, "Next"}}) {
            QPushButton* button =
                makeButton(action == next ? "nextBreak" : "previousBreak", text, action->toolTip());
            connect(button, &QPushButton::clicked, action, &QAction::trigger);
            connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
            tools->addWidget(button);
        }
        tools->addWidget(remove_);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(0);
        column->addLayout(tools);
        column->addWidget(list_);
        column->addWidget(footer_);

        connect(entry_, &QLineEdit::returnPressed, this, [this] { add(); });
        connect(entry_, &QLineEdit::textEdited, this, [this] { footer_->setText(kHelp); });
        connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            session_.setBreakpoint(item->text().toStdString(), item->checkState() == Qt::Checked);
        });
        connect(list_, &QListWidget::currentRowChanged, this,
                [this](int row) { remove_->setEnabled(row >= 0); });
        connect(remove_, &QToolButton::clicked, this,
                [this] { session_.removeBreakpoint(list_->currentItem()->text().toStdString()); });
        session_.breakpointsChanged.listen([this] { refresh(); });
        refresh();
    }

private:
    void add() {
        if (!session_.isOpen() || entry_->text().trimmed().isEmpty()) {
            return;
        }
        const Result<Breakpoint> parsed = Breakpoint::parse(session_.assets(), entry_->text().toStdString());
        footer_->setText(parsed ? kHelp : "Not added: " + qt(parsed.error().text()));
        if (parsed) {
            session_.setBreakpoint(parsed->text(), true);
            entry_->clear();
            // Later, since a list of completions gives the focus back to the entry as it closes.
            QTimer::singleShot(0, this, [this] { view_.setFocus(); });
        }
    }

    void refresh() {
        const QSignalBlocker quiet(list_);
        const auto& entries = session_.breakpoints();
        while (list_->count() > std::ssize(entries)) {
            delete list_->takeItem(list_->count() - 1);
        }
        for (int row = 0; const auto& [text, on] : entries) {
            QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
            item->setText(qt(text));
            item->setCheckState(on ? Qt::Checked : Qt::Unchecked);
            ++row;
        }
        empty_->setVisible(entries.empty());
        remove_->setEnabled(list_->currentItem() != nullptr);
    }

    Session& session_;
    QWidget& view_;
    QLineEdit* entry_;
    QListWidget* list_;
    QLabel* empty_;
    QToolButton* remove_;
    QLabel* footer_;
};

}  // namespace

QWidget* makeBreakpointsPanel(Session& session, QWidget& view, QAction* previous, QAction* next) {
    return new BreakpointsPanel(session, view, previous, next);
}

}  // namespace backlot::ui
