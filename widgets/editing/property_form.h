#pragma once

#include "core/editing/property.h"
#include "widgets/session/notifier.h"

#include <QScrollArea>

class QLabel;

namespace backlot::ui {

/// Rows of labelled fields. Each field is named after its property's key. A value that is refused stays in
/// its field with the reason beneath it.
class PropertyForm : public QScrollArea {
public:
    PropertyForm();

    /// Keeps its fields, and so the focus, if only their values differ.
    void display(edit::Properties rows);

    Notifier<> stored;   ///< A value was taken.
    Notifier<> entered;  ///< Enter was pressed on a good value, so the keyboard is no longer needed here.

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Field {
        QWidget* input = nullptr;
        QLabel* refusal = nullptr;
    };

    void layOut();
    QWidget* makeInput(std::size_t row);
    void showValue(std::size_t row);
    void showRefusal(std::size_t row, const QString& reason);
    /// Returns whether it was taken.
    bool store(std::size_t row, const std::function<Result<>(const edit::Property&)>& set);

    edit::Properties rows_;
    std::vector<Field> fields_;
};

}  // namespace backlot::ui
