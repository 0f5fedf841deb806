#include "widgets/crowd/term_row.h"

#include "core/editing/property.h"
#include "widgets/geometry/camera.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>
#include <fmt/core.h>

namespace backlot::ui {
namespace {

/// To the thousandth, which is all that a scene's file keeps.
double toThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

QString termText(double value) {
    return QString::number(toThousandths(value));
}

}  // namespace

TermRow::TermRow(Session& session, const CrowdTerm& term, QGridLayout& grid)
    : QObject(&grid), session_(session), term_(term), notch_(roundStepBelow((term.most - term.least) / 90)),
      slider_(new QSlider(Qt::Horizontal)), value_(new QLineEdit), reset_(makeToolButton("undo", "Reset")) {
    const QString key = qt(term.key());
    const QString unit = qt(symbolOf(term.field.unit));
    QLabel* name = makeCaption(qt(toLabel(term.key())) + (unit.isEmpty() ? "" : ", " + unit));
    slider_->setRange(0, static_cast<int>(std::lround((term.most - term.least) / notch_)));
    slider_->setObjectName("term." + key);
    slider_->setFocusPolicy(Qt::TabFocus);
    value_->setObjectName("term." + key + ".value");
    value_->setAlignment(Qt::AlignRight);
    value_->setFixedWidth(58);
    reset_->setObjectName("term." + key + ".reset");
    reset_->setIconSize({14, 14});
    const int row = grid.rowCount();
    int column = 0;
    for (QWidget* part : std::initializer_list<QWidget*>{name, slider_, value_}) {
        part->setAccessibleName(name->text());
        part->setToolTip(
            QString("<b>%1</b><br>%2. From %3 to %4.")
                .arg(key, qt(term.field.help).toHtmlEscaped(), termText(term.least), termText(term.most)));
        part->installEventFilter(this);
        grid.addWidget(part, row, column++);
    }
    grid.addWidget(reset_, row, column);

    connect(slider_, &QSlider::valueChanged, this, [this] {
        sliding_ = true;
        value_->setText(termText(slidValue()));
        order_.move(orderFor(slidValue()));
    });
    connect(value_, &QLineEdit::editingFinished, this, [this] { takeTyped(); });
    connect(value_, &QLineEdit::returnPressed, this, [this] { entered(); });
    connect(reset_, &QToolButton::clicked, this, [this] {
        // The float's own few digits, so that a script does not get sixteen.
        order_.drop(orderFor(qt(fmt::format("{}", resetValue())).toDouble()));
    });
}

Command TermRow::orderFor(double value) const {
    return {.action = Action::Tune, .term = term_.key(), .value = std::clamp(value, term_.least, term_.most)};
}

double TermRow::slidValue() const {
    return toThousandths(term_.least + slider_->value() * notch_);
}

float TermRow::resetValue() const {
    const float scenes = session_.assets().setup.crowdTuning.*term_.member;
    return comingValue(session_.moment(), term_) != scenes ? scenes : CrowdTuning().*term_.member;
}

void TermRow::finishSliding() {
    if (std::exchange(sliding_, false)) {
        shown_.reset();
        order_.drop(orderFor(slidValue()));
    }
}

void TermRow::takeTyped() {
    if (!value_->isModified()) {
        return;
    }
    value_->setModified(false);
    shown_.reset();
    const edit::Property field{.type = edit::Property::Type::Number,
                               .unit = std::string(symbolOf(term_.field.unit)),
                               .least = term_.least,
                               .most = term_.most,
                               .store = [this](const edit::PropertyValue& typed) {
                                   order_.drop(orderFor(toThousandths(std::get<double>(typed))));
                                   return Result<>();
                               }};
    if (const Result<> taken = field.setText(value_->text().toStdString()); !taken) {
        refused(qt(toLabel(term_.key()) + ": " + taken.error().cause + ". Nothing was changed."));
        refresh();
    }
}

void TermRow::refresh() {
    if (sliding_ || slider_->isSliderDown() || value_->isModified()) {
        return;
    }
    const std::pair now(comingValue(session_.moment(), term_), resetValue());
    if (std::exchange(shown_, now) == now) {
        return;
    }
    const auto [value, reset] = now;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(static_cast<int>(std::lround((value - term_.least) / notch_)));
    value_->setText(termText(value));
    reset_->setEnabled(value != reset);
    reset_->setToolTip(
        (reset == CrowdTuning().*term_.member ? "Back to the default, " : "Back to the scene's ") +
        termText(reset));
}

// A gesture lasts until its button or key is let go, however often that has repeated.
bool TermRow::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    const auto* key = type == QEvent::KeyRelease || type == QEvent::ShortcutOverride
                          ? static_cast<QKeyEvent*>(event)
                          : nullptr;
    if (type == QEvent::Wheel) {
        // Scrolling past a slider must not move it.
        event->ignore();
        return true;
    }
    if (watched == slider_ && (type == QEvent::MouseButtonRelease || type == QEvent::FocusOut ||
                               (type == QEvent::KeyRelease && !key->isAutoRepeat()))) {
        finishSliding();
    } else if (type == QEvent::ShortcutOverride && watched == slider_) {
        // The arrows would otherwise step the run.
        event->setAccepted(key->key() == Qt::Key_Left || key->key() == Qt::Key_Right);
    } else if (type == QEvent::ShortcutOverride && key->key() == Qt::Key_Escape) {
        // The window's Esc moves the focus away, which would take what was typed.
        value_->setModified(false);
        shown_.reset();
        refresh();
    }
    return false;
}

}  // namespace backlot::ui
