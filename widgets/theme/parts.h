#pragma once

#include <QString>

#include <span>
#include <string>
#include <string_view>

class QAbstractItemModel;
class QAbstractItemView;
class QAbstractScrollArea;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTableView;
class QToolButton;

// The small pieces that every panel is made of, so that all look alike.

namespace backlot::ui {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// "50,000"
QString grouped(std::size_t number);
/// "1 event", "1,200 events"
QString counted(std::size_t count, const QString& noun);

/// Plain text that never widens its panel. `role` is "title", "note", "fault" or "footer" of the style sheet.
/// With `lines`, it wraps and keeps that height whatever it says.
QLabel* makeLabel(const char* role, int lines = 0);
/// Dim words beside a control, as wide as they need.
QLabel* makeCaption(const QString& text);
inline constexpr int kControlLabelWidth = 50;  // Pixels, so that stacked controls line up.
QLineEdit* makeSearchBox(const QString& placeholder);
QPushButton* makeButton(const char* name, const QString& text, const QString& tip);
/// With an item for each key.
QComboBox* makeChoice(const char* name, const QString& tip, std::span<const std::string> keys = {});
QToolButton* makeToolButton(const QString& iconName, const QString& tip);

/// Rows of one height and no headers: a view that costs the same for a million rows as for ten.
QTableView* makeList(QAbstractItemModel& model);

/// For a view that paints `height` pixels of its own, which it then paints again.
void fitScrollBar(QAbstractScrollArea& view, int height);

/// A note in the middle of a view, to show while the view is empty.
QLabel* makeEmptyNote(QAbstractItemView& view);

}  // namespace backlot::ui
