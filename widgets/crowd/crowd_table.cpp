#include "widgets/crowd/crowd_table.h"

#include "widgets/crowd/crowd_subject.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/unit_colours.h"
#include "widgets/viewport/viewport.h"

#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QTableView>

namespace backlot::ui {
namespace {

NAMED_ENUM(CrowdColumn, Crowd, Team, Units, Fallen, Phase)

QIcon swatchOf(Colour colour) {
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(shaded(colour, 0.6)), 2));
    painter.setBrush(QColor(colour));
    painter.drawEllipse(6, 6, 20, 20);
    painter.end();
    return pixmap;
}

QString phaseTextOf(const Crowd& crowd) {
    if (crowd.units > 0) {
        return qt(toLabel(keyOf(crowd.phase)));
    }
    if (crowd.wavesLeft > 0) {
        return "Waiting";
    }
    return crowd.fallen > 0 ? "Defeated" : "Empty";
}

class CrowdModel : public QAbstractTableModel {
public:
    CrowdModel(const Session& session, const Viewport& viewport) : session_(session), viewport_(viewport) {}

    void reset() {
        beginResetModel();
        rows_ = static_cast<int>(session_.moment().world->crowd.crowds.size());
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(keysOf<CrowdColumn>().size());
    }

    QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal
                   ? qt(toLabel(keysOf<CrowdColumn>()[column]))
                   : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const CrowdState& units = session_.moment().world->crowd;
        const auto row = static_cast<std::uint32_t>(index.row());
        if (row >= units.crowds.size()) {
            return {};
        }
        const Crowd& crowd = units.crowds[row];
        switch (role) {
        case Qt::DisplayRole:
            return textOf(row, crowd, static_cast<CrowdColumn>(index.column()));
        case Qt::DecorationRole:
            return index.column() == 0 ? swatchOf(colourOfCrowd(units, row, viewport_.colouring()))
                                       : QVariant();
        case Qt::ToolTipRole:
            return QString("%1  ·  %2 arrived, %3 fighting  ·  %4 to come")
                .arg(textOf(row, crowd, CrowdColumn::Crowd), grouped(crowd.arrived), grouped(crowd.fighting),
                     counted(crowd.wavesLeft, "wave"));
        case CellPainter::kDimmedRole:
            return !crowd.lasts();
        default:
            return {};
        }
    }

private:
    QString textOf(std::uint32_t row, const Crowd& crowd, CrowdColumn column) const {
        switch (column) {
        case CrowdColumn::Crowd:
            return qt(session_.assets().nameOf(crowdId(row)));
        case CrowdColumn::Team:
            return crowd.team == 0 ? "–" : QString::number(crowd.team);
        case CrowdColumn::Units:
            return grouped(crowd.units);
        case CrowdColumn::Fallen:
            return grouped(crowd.fallen);
        default:
            return phaseTextOf(crowd);
        }
    }

    const Session& session_;
    const Viewport& viewport_;
    int rows_ = 0;
};

void showHeader(QTableView& table) {
    QHeaderView& header = *table.horizontalHeader();
    header.show();
    header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header.setStretchLastSection(false);
    header.setSectionsClickable(false);
    header.setHighlightSections(false);
    header.setSectionResizeMode(QHeaderView::Fixed);
    header.setSectionResizeMode(0, QHeaderView::Stretch);
    int column = 1;
    for (const int width : {48, 62, 58, 78}) {
        header.resizeSection(column++, width);
    }
}

}  // namespace

QWidget* makeCrowdTable(Session& session, Viewport& viewport) {
    auto* model = new CrowdModel(session, viewport);
    QTableView* table = makeList(*model);
    model->setParent(table);
    table->setObjectName("crowds");
    table->setFocusPolicy(Qt::NoFocus);
    showHeader(*table);
    QLabel* empty = makeEmptyNote(*table);
    empty->setText("The scene has no crowd. Shift+C brushes one in.");

    session.opened.listen([=] {
        constexpr int kMostRowsShown = 8;
        model->reset();
        const int rows = model->rowCount({});
        empty->setVisible(rows == 0);
        table->setFixedHeight(table->horizontalHeader()->sizeHint().height() +
                              std::clamp(rows, 2, kMostRowsShown) * CellPainter::kHeight + 2);
    });
    for (Notifier<>* change : {&session.shown, &viewport.modeChanged}) {
        change->listen([table] { table->viewport()->update(); });
    }
    session.selectionChanged.listen([table, &session] {
        const std::optional<std::uint32_t> crowd = crowdIndexOf(session.selected());
        crowd ? table->selectRow(static_cast<int>(*crowd)) : table->clearSelection();
    });
    QObject::connect(table, &QTableView::pressed, table,
                     [&session](const QModelIndex& index) { session.select(crowdId(index.row())); });
    QObject::connect(table, &QTableView::doubleClicked, table, [&viewport] { viewport.frameSelection(); });
    return table;
}

}  // namespace backlot::ui
