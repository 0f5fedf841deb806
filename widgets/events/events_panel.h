#pragma once

#include "widgets/session/session.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;
class QToolButton;

namespace backlot::ui {

class EventModel;

/// Every event of the run, filtered by entity, kind and text. Choosing one goes to it.
class EventsPanel : public QWidget {
public:
    explicit EventsPanel(Session& session);

    Notifier<> eventChosen;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void setUpTable();
    void requery(bool always);
    void refresh();
    void goTo(int row);

    Session& session_;
    EventModel* model_;
    QLineEdit* search_;
    QComboBox* entity_;
    QComboBox* kind_;
    QToolButton* follow_;
    QTableView* table_;
    QLabel* empty_;
    QLabel* count_;
    QTimer readOn_;
    std::optional<Frame> chosenFrame_;  ///< While the playhead is there, the list is not scrolled.
};

}  // namespace backlot::ui
