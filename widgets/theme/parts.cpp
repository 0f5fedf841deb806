#include "widgets/theme/parts.h"

#include "core/base/named_enum.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

namespace backlot::ui {

QString grouped(std::size_t number) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(number));
}

QString counted(std::size_t count, const QString& noun) {
    return grouped(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QLabel* makeLabel(const char* role, int lines) {
    auto* label = new QLabel;
    label->setProperty("role", role);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    if (lines > 0) {
        const int padding = std::string_view(role) == "footer" ? 13 : 2;
        label->setWordWrap(true);
        label->setIndent(0);
        label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
        label->setFixedHeight(lines * (label->fontMetrics().lineSpacing() + 1) + padding);
    }
    return label;
}

QLabel* makeCaption(const QString& text) {
    auto* label = new QLabel(text);
    label->setProperty("role", "note");
    return label;
}

QLineEdit* makeSearchBox(const QString& placeholder) {
    auto* box = new QLineEdit;
    box->setPlaceholderText(placeholder);
    box->setAccessibleName(placeholder);
    box->addAction(icon("search", kDimRole), QLineEdit::LeadingPosition);
    return box;
}

QPushButton* makeButton(const char* name, const QString& text, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setProperty("role", "compact");
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QComboBox* makeChoice(const char* name, const QString& tip, std::span<const std::string> keys) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(tip);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::TabFocus);
    for (const std::string& key : keys) {
        box->addItem(qt(toLabel(key)));
    }
    return box;
}

QToolButton* makeToolButton(const QString& iconName, const QString& tip) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setIconSize({18, 18});
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QTableView* makeList(QAbstractItemModel& model) {
    auto* list = new QTableView;
    list->setModel(&model);
    list->setItemDelegate(new CellPainter(list));
    list->setShowGrid(false);
    list->setTabKeyNavigation(false);
    list->setSelectionBehavior(QAbstractItemView::SelectRows);
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->verticalHeader()->hide();
    list->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    list->verticalHeader()->setDefaultSectionSize(CellPainter::kHeight);
    list->horizontalHeader()->hide();
    list->horizontalHeader()->setStretchLastSection(true);
    return list;
}

void fitScrollBar(QAbstractScrollArea& view, int height) {
    view.verticalScrollBar()->setRange(0, std::max(height - view.viewport()->height(), 0));
    view.verticalScrollBar()->setPageStep(view.viewport()->height());
    view.viewport()->update();
}

QLabel* makeEmptyNote(QAbstractItemView& view) {
    QLabel* note = makeLabel("note");
    note->setWordWrap(true);
    note->setAlignment(Qt::AlignCenter);
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(view.viewport()))->addWidget(note);
    return note;
}

}  // namespace backlot::ui
