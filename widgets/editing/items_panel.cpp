#include "widgets/editing/items_panel.h"

#include "widgets/session/search.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/list_model.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTableView>
#include <QToolButton>

namespace backlot::ui {
namespace {

/// In the order of ItemKind.
constexpr std::array kIcons{"junction", "tool-road", "tool-building", "tool-wall", "tool-prop",
                            "mesh",     "tool-zone", "tool-area",     "tool-link", "tool-traffic",
                            "vehicle",  "ped",       "crowd"};

struct Row {
    edit::ItemRef ref;
    std::string name;  ///< Of a road.
};

/// Actors come first, and nodes, which are the most and the least wanted, last.
std::vector<Row> rowsOf(const Scene& scene, const std::vector<std::string>& words) {
    std::vector<Row> rows;
    edit::forEachList(
        [&](edit::ItemKind kind, const auto& list) {
            const std::string noun = edit::nounOf(kind);
            for (const auto& item : list) {
                Row row{{kind, item.id}};
                if constexpr (requires { item.name; }) {
                    row.name = item.name;
                }
                if (words.empty() || hasAll(item.id + " " + noun + " " + row.name, words)) {
                    rows.push_back(std::move(row));
                }
            }
        },
        scene);
    std::ranges::stable_sort(rows, std::greater(), [](const Row& row) { return row.ref.kind; });
    return rows;
}

/// The icon says the state, so that it does not rest on a colour.
QToolButton* makeSwitch(QAction* action, const char* whenOn, const char* whenOff) {
    QToolButton* button = makeToolButton(whenOff, action->text());
    button->setObjectName(action->objectName() + "_switch");
    button->setIconSize({16, 16});
    const auto show = [=](bool on) {
        button->setIcon(icon(on ? whenOn : whenOff, on ? QPalette::Text : kDimRole));
    };
    QObject::connect(button, &QToolButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::toggled, button, show);
    show(action->isChecked());
    return button;
}

QLayout* makeLayerGrid(const std::vector<ItemsPanel::LayerRow>& layers) {
    auto* grid = new QGridLayout;
    grid->setContentsMargins(10, 0, 6, 4);
    grid->setSpacing(0);
    grid->setColumnStretch(0, 1);
    for (const auto& [name, show, lock] : layers) {
        const int row = grid->rowCount();
        grid->addWidget(makeCaption(name), row, 0);
        grid->addWidget(makeSwitch(show, "eye", "eye-shut"), row, 1);
        grid->addWidget(makeSwitch(lock, "locked", "unlocked"), row, 2);
    }
    return grid;
}

}  // namespace

class ItemsPanel::Model : public ListModel<Row> {
public:
    using ListModel::ListModel;

    const edit::ItemRef& refAt(int row) const { return rows()[row].ref; }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = rows()[index.row()];
        switch (role) {
        case Qt::DisplayRole:
            return qt(row.ref.id);
        case Qt::ToolTipRole:
            return qt(edit::titleOf({row.ref}) + " " + row.ref.id).toHtmlEscaped();
        case Qt::DecorationRole:
            return icon(kIcons.at(static_cast<std::size_t>(row.ref.kind)), kDimRole);
        case CellPainter::kAsideRole:
            return qt(row.name);
        default:
            return {};
        }
    }
};

ItemsPanel::ItemsPanel(Editing& editing, const std::vector<LayerRow>& layers)
    : editing_(editing), model_(new Model(this)), search_(makeSearchBox("Id, kind or street")),
      list_(makeList(*model_)), empty_(makeEmptyNote(*list_)) {
    search_->setObjectName("itemSearch");
    list_->setObjectName("items");
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(8, 8, 8, 0);
    top->addWidget(search_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(top);
    column->addWidget(list_, 1);
    column->addLayout(makeLayerGrid(layers));

    connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        list_->selectAll();
        itemActivated();
    });
    connect(list_, &QTableView::activated, this, [this] { itemActivated(); });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { takeSelection(); });
    connect(list_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { menuWanted(list_->viewport()->mapToGlobal(at)); });
    editing_.edited.listen([this] { refresh(); });
    editing_.selected.listen([this] { showSelection(); });
}

void ItemsPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ItemsPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const std::vector<std::string> words = searchWords(search_->text().toStdString());
    {
        const QScopedValueRollback guard(syncing_, true);
        model_->setRows(rowsOf(editing_.editor().scene(), words));
    }
    empty_->setText(words.empty() ? "What you draw is listed here." : "Nothing matches the search.");
    empty_->setVisible(model_->rowCount({}) == 0);
    showSelection();
    list_->viewport()->update();
}

void ItemsPanel::showSelection() {
    if (syncing_ || !isVisible()) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    const edit::Selection& selection = editing_.editor().selection();
    QItemSelection runs;
    for (int row = 0; row < model_->rowCount({}); ++row) {
        if (selection.contains(model_->refAt(row))) {
            const bool goesOn = !runs.empty() && runs.back().bottom() == row - 1;
            const QModelIndex first = goesOn ? QModelIndex(runs.takeLast().topLeft()) : model_->index(row);
            runs.append(QItemSelectionRange(first, model_->index(row)));
        }
    }
    list_->selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
    if (!runs.empty()) {
        list_->scrollTo(runs.front().topLeft());
    }
}

void ItemsPanel::takeSelection() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    edit::Selection chosen;
    for (const QItemSelectionRange& run : list_->selectionModel()->selection()) {
        for (int row = run.top(); row <= run.bottom(); ++row) {
            chosen.insert(model_->refAt(row));
        }
    }
    editing_.editor().setTool(edit::ToolKind::Select);
    editing_.editor().select(std::move(chosen));
}

}  // namespace backlot::ui
