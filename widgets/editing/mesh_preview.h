#pragma once

#include "core/map/scenery.h"

#include <QWidget>

namespace backlot::ui {

/// A mesh from the south and a little above, beside a figure 1.8 m tall.
class MeshPreview : public QWidget {
public:
    MeshPreview();

    void display(PlacedMesh mesh);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    PlacedMesh mesh_;
};

}  // namespace backlot::ui
