#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace backlot::ui {

/// Finds entities by name or kind. Units and plain buildings are too many to list, but each is found by its
/// full name.
class OutlinerPanel : public QWidget {
public:
    explicit OutlinerPanel(Session& session);

    void focusSearch();

    Notifier<> entityChosen;
    Notifier<> entityActivated;  ///< By a double click or Enter.
    Notifier<QPoint> menuWanted;

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Model;

    void refresh(bool always);
    void showSelection();
    void choose(int row);

    Session& session_;
    Model* model_;
    QLineEdit* search_;
    QComboBox* kind_;
    QTableView* list_;
    QLabel* empty_;
    std::vector<EntityId> vehicles_;  ///< By slot, as they were when the list was made.
    std::vector<EntityId> peds_;
    std::vector<Crowd> crowds_;
    std::vector<Site> sites_;
    bool syncing_ = false;  ///< The list is being changed by the program, not the user.
};

}  // namespace backlot::ui
