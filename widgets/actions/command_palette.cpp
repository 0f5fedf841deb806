#include "widgets/actions/action_table.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/session/search.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace backlot::ui {
namespace {

class CommandPalette : public QDialog {
public:
    CommandPalette(QWidget& window, const ActionTable& actions)
        : QDialog(&window, Qt::Popup), actions_(actions), search_(makeSearchBox("Type a command")),
          list_(new QListWidget), empty_(makeEmptyNote(*list_)) {
        setObjectName("palette");
        setAttribute(Qt::WA_DeleteOnClose);
        list_->setItemDelegate(new CellPainter(list_));
        list_->setFocusPolicy(Qt::NoFocus);
        empty_->setText("No command matches.");
        auto* column = new QVBoxLayout(this);
        column->addWidget(search_);
        column->addWidget(list_);
        resize(480, 340);
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 80)));

        connect(search_, &QLineEdit::textChanged, this, [this] { filter(); });
        connect(search_, &QLineEdit::returnPressed, this, [this] { runCurrent(); });
        connect(list_, &QListWidget::itemClicked, this, [this] { runCurrent(); });
        filter();
        search_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
        if (step != 0 && list_->count() > 0) {
            list_->setCurrentRow((list_->currentRow() + step + list_->count()) % list_->count());
        } else {
            QDialog::keyPressEvent(event);
        }
    }

private:
    void filter() {
        const std::vector<std::string> words = searchWords(search_->text().toStdString());
        list_->clear();
        listed_.clear();
        for (const auto& [spec, action] : actions_.entries()) {
            const QString text = QString(spec.menu).remove('&').replace('/', ": ") + ": " + action->text();
            if (action->isEnabled() && hasAll(text.toStdString(), words)) {
                (new QListWidgetItem(text, list_))
                    ->setData(CellPainter::kAsideRole, action->shortcut().toString(QKeySequence::NativeText));
                listed_.push_back(action);
            }
        }
        list_->setCurrentRow(0);
        empty_->setVisible(listed_.empty());
    }

    void runCurrent() {
        if (list_->currentRow() >= 0) {
            close();
            listed_[list_->currentRow()]->trigger();
        }
    }

    const ActionTable& actions_;
    QLineEdit* search_;
    QListWidget* list_;
    QLabel* empty_;
    std::vector<QAction*> listed_;
};

}  // namespace

void showCommandPalette(QWidget& window, const ActionTable& actions) {
    (new CommandPalette(window, actions))->show();
}

}  // namespace backlot::ui
