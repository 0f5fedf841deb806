#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace backlot::ui {

class SnapshotTree;

/// What the selected and compared entities are doing, and every field that they have.
class InspectorPanel : public QWidget {
public:
    /// `copyActions` are offered under its copy button.
    InspectorPanel(Session& session, const QList<QAction*>& copyActions);

    Notifier<const std::string&> plotWanted;

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// An entity's name, and its status sentence.
    struct Headline {
        QWidget* box;
        QToolButton* kind;
        QLabel* name;
        QToolButton* keep;
        QLabel* status;
    };

    Headline makeHeadline(std::size_t index);
    std::vector<EntityId> entities() const;
    void showSelection();
    void refresh();
    void showHelp();

    Session& session_;
    std::array<Headline, 2> headlines_;
    QLineEdit* search_;
    SnapshotTree* tree_;
    QLabel* empty_;
    QLabel* help_;
};

}  // namespace backlot::ui
