#pragma once

#include "widgets/editing/editing.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace backlot::ui {

class PropertyForm;
class Viewport;

/// Recast's settings for each profile, which stage the view shows, and a bake of the whole map.
class NavmeshPanel : public QWidget {
public:
    NavmeshPanel(Editing& editing, Viewport& viewport);

    /// Turns the overlay on, for the profile and stage that are chosen here.
    void showOverlay();

private:
    NavProfile profile() const;
    void showSettings();
    void bake();
    void stopBaking(const QString& outcome);

    Editing& editing_;
    Viewport& viewport_;
    QComboBox* profile_;
    QComboBox* stage_;
    QPushButton* bake_;
    QProgressBar* progress_;
    QLabel* baked_;
    QLabel* answer_;
    PropertyForm* form_;
    QTimer progressTimer_;
    Background<QString> baking_;
};

}  // namespace backlot::ui
