#include "widgets/editing/property_form.h"

#include "widgets/theme/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStyle>

namespace backlot::ui {
namespace {

using edit::Property;
using Type = Property::Type;

bool haveOneShape(const Property& a, const Property& b) {
    return a.type == b.type && a.key == b.key && a.group == b.group && a.label == b.label &&
           a.choices == b.choices;
}

}  // namespace

PropertyForm::PropertyForm() {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
}

void PropertyForm::display(edit::Properties rows) {
    const bool alike = widget() && std::ranges::equal(rows, rows_, haveOneShape);
    rows_ = std::move(rows);
    if (!alike) {
        layOut();
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        showValue(row);
    }
}

void PropertyForm::layOut() {
    // A field that loses the focus would store its half-typed text in whichever row now has its place.
    for (const Field& field : fields_) {
        field.input->blockSignals(true);
    }
    // One of its fields may be the very one that is being used.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    fields_.clear();
    auto* sheet = new QWidget;
    auto* grid = new QGridLayout(sheet);
    grid->setContentsMargins(10, 2, 10, 8);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(4);
    grid->setColumnMinimumWidth(0, 112);
    grid->setColumnMinimumWidth(2, 28);
    grid->setColumnStretch(1, 1);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        const Property& property = rows_[row];
        if (row == 0 || property.group != rows_[row - 1].group) {
            QLabel* heading = makeLabel("heading");
            heading->setText(qt(property.group));
            grid->addWidget(heading, grid->rowCount(), 0, 1, 3);
        }
        const Field field = fields_.emplace_back(Field{makeInput(row), makeLabel("fault")});
        field.input->setObjectName(qt(property.key));
        field.input->setAccessibleName(qt(property.label));
        field.input->setToolTip(qt(property.help).toHtmlEscaped());
        field.input->installEventFilter(this);
        field.refusal->setObjectName(qt(property.key + ".refusal"));
        field.refusal->setWordWrap(true);
        const int line = grid->rowCount();
        if (property.type == Type::Truth || property.type == Type::Button) {
            grid->addWidget(field.input, line, 0, 1, 3, Qt::AlignLeft);
        } else {
            QLabel* caption = makeCaption(qt(property.label));
            caption->setToolTip(field.input->toolTip());
            grid->addWidget(caption, line, 0);
            grid->addWidget(field.input, line, 1, 1, property.type == Type::Note ? 2 : 1);
            grid->addWidget(makeCaption(qt(property.unit)), line, 2);
        }
        grid->addWidget(field.refusal, line + 1, 0, 1, 3);
        field.refusal->hide();
    }
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(sheet);
}

QWidget* PropertyForm::makeInput(std::size_t row) {
    const Property& property = rows_[row];
    const auto set = [this, row](const edit::PropertyValue& value) {
        store(row, [&](const Property& own) { return own.set(value); });
    };
    if (property.type == Type::Note) {
        QLabel* note = makeLabel("value");
        note->setWordWrap(true);
        return note;
    }
    if (property.type == Type::Truth || property.type == Type::Button) {
        auto* button =
            property.type == Type::Truth ? static_cast<QAbstractButton*>(new QCheckBox) : new QPushButton;
        button->setText(qt(property.label));
        button->setProperty("role", "compact");
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QAbstractButton::clicked, this, set);
        return button;
    }
    if (property.type == Type::Choice) {
        auto* box = new QComboBox;
        std::ranges::for_each(property.choices, [&](const std::string& choice) { box->addItem(qt(choice)); });
        box->setFocusPolicy(Qt::TabFocus);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QComboBox::textActivated, this,
                [set](const QString& text) { set(text.toStdString()); });
        return box;
    }
    auto* box = new QLineEdit;
    box->setAlignment(property.type == Type::Text ? Qt::AlignLeft : Qt::AlignRight);
    const auto commit = [this, row, box] {
        const bool typed = box->isModified();
        box->setModified(false);
        return typed ? store(row, [&](const Property& own) { return own.setText(box->text().toStdString()); })
                     : fields_[row].refusal->isHidden();
    };
    connect(box, &QLineEdit::returnPressed, this, [this, commit] {
        if (commit()) {
            entered();
        }
    });
    connect(box, &QLineEdit::editingFinished, this, commit);
    return box;
}

bool PropertyForm::store(std::size_t row, const std::function<Result<>(const Property&)>& set) {
    const Property property = rows_[row];  // Storing may replace the rows.
    showRefusal(row, {});
    const Result<> outcome = set(property);
    if (outcome) {
        stored();
    } else if (row < rows_.size() && rows_[row].key == property.key) {
        showRefusal(row, qt(property.label + ": " + outcome.error().cause + ". Nothing was stored."));
    }
    return outcome.has_value();
}

void PropertyForm::showRefusal(std::size_t row, const QString& reason) {
    const Field& field = fields_[row];
    if (field.refusal->text() != reason) {
        field.refusal->setText(reason);
        field.refusal->setVisible(!reason.isEmpty());
        field.input->setProperty("refused", !reason.isEmpty());
        field.input->style()->polish(field.input);
    }
}

void PropertyForm::showValue(std::size_t row) {
    const Property& property = rows_[row];
    QWidget* input = fields_[row].input;
    const bool mixed = std::holds_alternative<std::monostate>(property.value);
    const QString text = qt(property.text());
    if (auto* line = qobject_cast<QLineEdit*>(input); line && !line->isModified()) {
        showRefusal(row, {});
        line->setText(text);
        line->setPlaceholderText(mixed ? "mixed" : "");
    } else if (auto* choice = qobject_cast<QComboBox*>(input)) {
        choice->setPlaceholderText(mixed ? "mixed" : text);
        choice->setCurrentIndex(choice->findText(text));
    } else if (auto* tick = qobject_cast<QCheckBox*>(input)) {
        const Qt::CheckState plain =
            property.value == edit::PropertyValue(true) ? Qt::Checked : Qt::Unchecked;
        tick->setCheckState(mixed ? Qt::PartiallyChecked : plain);
        tick->setTristate(mixed);
    } else if (auto* note = qobject_cast<QLabel*>(input)) {
        note->setText(text);
    }
}

bool PropertyForm::eventFilter(QObject* watched, QEvent* event) {
    const auto field = std::ranges::find(fields_, watched, &Field::input);
    auto* line = qobject_cast<QLineEdit*>(watched);
    if (field == fields_.end()) {
        return QScrollArea::eventFilter(watched, event);
    }
    // Scrolling past a list must not change it.
    if (event->type() == QEvent::Wheel) {
        event->ignore();
        return true;
    }
    if (line && event->type() == QEvent::FocusIn) {
        QMetaObject::invokeMethod(
            line, [line] { line->isModified() ? void() : line->selectAll(); }, Qt::QueuedConnection);
    }
    // The window's Esc moves the focus away, which would commit what was typed.
    if (line && event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        line->setModified(false);
        showValue(field - fields_.begin());
    }
    return false;
}

}  // namespace backlot::ui
