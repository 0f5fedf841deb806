#pragma once

#include "widgets/editing/editing.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace backlot::ui {

/// Lists all that the scene holds, so that what is hidden under something else can be found and selected.
class ItemsPanel : public QWidget {
public:
    struct LayerRow {
        QString name;
        QAction* show;
        QAction* lock;
    };

    ItemsPanel(Editing& editing, const std::vector<LayerRow>& layers);

    Notifier<> itemActivated;  ///< By a double click or Enter.
    Notifier<QPoint> menuWanted;

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Model;

    void refresh();
    void showSelection();
    void takeSelection();

    Editing& editing_;
    Model* model_;
    QLineEdit* search_;
    QTableView* list_;
    QLabel* empty_;
    bool syncing_ = false;  ///< The list and the editor are being brought into step.
};

}  // namespace backlot::ui
