#pragma once

#include "core/schema/snapshot.h"
#include "widgets/session/moment.h"
#include "widgets/session/notifier.h"

#include <QTreeWidget>

#include <set>

namespace backlot::ui {

/// Snapshots as groups of fields, with one column of values for each entity. Rows are updated in place,
/// so that what is folded, chosen and scrolled to survives playback.
class SnapshotTree : public QTreeWidget {
public:
    SnapshotTree();

    /// No entity stands for the world.
    void display(const Moment& moment, const std::vector<EntityId>& entities);
    /// Returns whether any field is left.
    bool search(const QString& typed);

    Notifier<EntityId> linkClicked;
    Notifier<const std::string&> plotWanted;  ///< With the path of a field that was double-clicked.

private:
    struct Column {
        EntityId entity;
        std::vector<Snapshot> now;
        std::vector<Snapshot> before;
    };
    /// Each group's name, and its fields' keys.
    using Layout = std::vector<std::pair<std::string, std::vector<std::string>>>;

    Layout layoutOfColumns() const;
    void rebuild(Layout layout);
    void fill(const Assets& assets, QTreeWidgetItem& item, const std::string& group, const std::string& key);

    std::vector<Column> columns_;
    Frame frame_ = -1;
    Layout layout_;
    std::set<QString> folded_;
    QString chosen_;  ///< The path of the current row, kept while that row is absent.
};

}  // namespace backlot::ui
