#include "widgets/inspector/snapshot_tree.h"

#include "core/replay/run_inspect.h"
#include "widgets/session/search.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/parts.h"

#include <QHeaderView>
#include <QScrollBar>

namespace backlot::ui {
namespace {

constexpr int kLinkRole = CellPainter::kLinkRole;
constexpr int kPathRole = CellPainter::kFirstFreeRole;

const Entry* findEntry(const std::vector<Snapshot>& snapshots, const std::string& group,
                       const std::string& key) {
    const auto snapshot = std::ranges::find(snapshots, group, &Snapshot::name);
    return snapshot == snapshots.end() ? nullptr : snapshot->find(key);
}

}  // namespace

SnapshotTree::SnapshotTree() {
    setObjectName("snapshots");
    setItemDelegate(new CellPainter(this));
    setUniformRowHeights(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setIndentation(14);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);

    connect(this, &QTreeWidget::itemCollapsed, [this](auto* group) { folded_.insert(group->text(0)); });
    connect(this, &QTreeWidget::itemExpanded, [this](auto* group) { folded_.erase(group->text(0)); });
    connect(this, &QTreeWidget::currentItemChanged, [this](QTreeWidgetItem* item) {
        chosen_ = item ? item->data(0, kPathRole).toString() : chosen_;
    });
    connect(this, &QTreeWidget::itemDoubleClicked, [this](QTreeWidgetItem* item, int column) {
        if (const int value = std::max(column, 1); item->parent() && columns_[value - 1].entity) {
            plotWanted((headerItem()->text(value) + '.' + item->data(0, kPathRole).toString()).toStdString());
        }
    });
    connect(this, &QTreeWidget::itemClicked, [this](QTreeWidgetItem* item, int column) {
        if (const QVariant link = item->data(column, kLinkRole); link.isValid()) {
            // Following it rebuilds the rows, which must not happen under the click.
            const auto entity = std::bit_cast<EntityId>(link.toULongLong());
            QMetaObject::invokeMethod(
                this, [this, entity] { linkClicked(entity); }, Qt::QueuedConnection);
        }
    });
}

void SnapshotTree::display(const Moment& moment, const std::vector<EntityId>& entities) {
    const Assets& assets = *moment.assets;
    const World& world = *moment.world;
    columns_.resize(entities.size());
    QStringList titles{"Field"};
    for (std::size_t i = 0; i < entities.size(); ++i) {
        Column& column = columns_[i];
        if (column.entity != entities[i]) {
            column = {entities[i], {}, {}};
        } else if (world.frame != frame_) {
            column.before = std::move(column.now);
        }
        column.now = snapshotsIn(moment, world, column.entity);
        titles << (column.entity ? qt(assets.nameOf(column.entity)) : "World");
    }
    frame_ = world.frame;
    setHeaderHidden(entities.size() < 2);
    setColumnCount(static_cast<int>(titles.size()));
    for (int i = 0; i < columnCount(); ++i) {
        headerItem()->setText(i, titles[i]);
    }
    if (Layout layout = layoutOfColumns(); layout != layout_) {
        rebuild(std::move(layout));
    }
    for (int group = 0; group < topLevelItemCount(); ++group) {
        const auto& [name, keys] = layout_[group];
        for (std::size_t row = 0; row < keys.size(); ++row) {
            fill(assets, *topLevelItem(group)->child(static_cast<int>(row)), name, keys[row]);
        }
    }
}

SnapshotTree::Layout SnapshotTree::layoutOfColumns() const {
    Layout layout;
    for (const Column& column : columns_) {
        for (const Snapshot& snapshot : column.now) {
            auto group = std::ranges::find(layout, snapshot.name, &Layout::value_type::first);
            if (group == layout.end()) {
                group = layout.insert(group, {snapshot.name, {}});
            }
            for (const Entry& entry : snapshot.entries) {
                if (std::ranges::count(group->second, entry.key) == 0) {
                    group->second.push_back(entry.key);
                }
            }
        }
    }
    return layout;
}

void SnapshotTree::rebuild(Layout layout) {
    layout_ = std::move(layout);
    const int scrolled = verticalScrollBar()->value();
    const QString chosen = chosen_;
    clear();
    const auto name = [&](QTreeWidgetItem* item, const std::string& key, const std::string& path) {
        item->setText(0, qt(toLabel(key)));
        item->setData(0, kPathRole, qt(path));
        item->setData(0, item->parent() ? CellPainter::kDimmedRole : CellPainter::kHeadingRole, true);
        if (qt(path) == chosen) {
            setCurrentItem(item);
        }
    };
    setAutoScroll(false);
    for (const auto& [groupName, keys] : layout_) {
        auto* group = new QTreeWidgetItem(this);
        name(group, groupName, groupName);
        group->setFirstColumnSpanned(true);
        for (const std::string& key : keys) {
            name(new QTreeWidgetItem(group), key, std::string(groupName).append(".").append(key));
        }
        group->setExpanded(!folded_.contains(group->text(0)));
    }
    setAutoScroll(true);
    chosen_ = chosen;
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void SnapshotTree::fill(const Assets& assets, QTreeWidgetItem& item, const std::string& group,
                        const std::string& key) {
    for (int i = 1; i < columnCount(); ++i) {
        const Column& column = columns_[i - 1];
        const Entry* entry = findEntry(column.now, group, key);
        const Entry* before = findEntry(column.before, group, key);
        const QString text = entry ? qt(displayText(assets, *entry)) : QString();
        const EntityId* link = entry ? std::get_if<EntityId>(&entry->value) : nullptr;
        item.setText(i, text);
        item.setToolTip(i, text);
        item.setData(i, CellPainter::kChangedRole, entry && before && entry->value != before->value);
        item.setData(i, kLinkRole,
                     link && *link && *link != column.entity ? QVariant(qulonglong{link->bits()})
                                                             : QVariant());
        if (entry) {
            item.setToolTip(0, qt(entry->help));
        }
    }
}

bool SnapshotTree::search(const QString& typed) {
    const std::vector<std::string> words = searchWords(typed.toStdString());
    bool anyField = false;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem& group = *topLevelItem(index);
        bool anyInGroup = false;
        for (int row = 0; row < group.childCount(); ++row) {
            QTreeWidgetItem& item = *group.child(row);
            const QStringList texts{group.text(0), item.text(0), item.text(1), item.text(2)};
            const bool found = words.empty() || hasAll(texts.join(' ').toStdString(), words);
            if (item.isHidden() == found) {
                item.setHidden(!found);
            }
            anyInGroup |= found;
        }
        if (group.isHidden() == anyInGroup) {
            group.setHidden(!anyInGroup);
        }
        anyField |= anyInGroup;
    }
    return anyField;
}

}  // namespace backlot::ui
