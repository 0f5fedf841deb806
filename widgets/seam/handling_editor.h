#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace backlot::ui {

/// The selected vehicle's handling as four fields. Any number goes to the core as it was typed; one that the
/// core refuses stays in its field with the reason.
class HandlingEditor : public QWidget {
public:
    explicit HandlingEditor(Session& session);

    /// Leaves alone a field that is being typed in, or that shows a refusal.
    void display(const Vehicle& vehicle);
    void forgetRefusals();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Field {
        QLineEdit* box = nullptr;
        QLabel* refusal = nullptr;
    };

    void commit(std::size_t index);
    static void setRefusal(const Field& field, const QString& reason);

    Session& session_;
    std::array<Field, 4> fields_;
};

}  // namespace backlot::ui
