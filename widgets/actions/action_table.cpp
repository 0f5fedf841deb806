#include "widgets/actions/action_table.h"

#include "widgets/theme/icons.h"

#include <QWidget>

#include <cassert>

namespace backlot::ui {

void ActionTable::add(ActionSpec spec) {
    auto* action = new QAction(spec.text, &window_);
    action->setObjectName(spec.id);
    action->setCheckable(spec.checked != nullptr);
    action->setShortcut(QKeySequence(spec.shortcut));
    if (spec.icon) {
        action->setIcon(icon(spec.icon));
        // A toggle's tick says more than its icon would.
        action->setIconVisibleInMenu(!action->isCheckable());
    }
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(keys.isEmpty() ? spec.text : spec.text + "  (" + keys + ")");
    QObject::connect(action, &QAction::triggered, &window_, [this, run = spec.run] {
        run();
        refresh();
    });
    window_.addAction(action);
    entries_.push_back({std::move(spec), action});
}

void ActionTable::addGroup(std::vector<ActionSpec> specs) {
    specs.front().startsGroup = true;
    for (ActionSpec& spec : specs) {
        add(std::move(spec));
    }
}

QAction* ActionTable::operator[](std::string_view id) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.spec.id == id; });
    assert(found != entries_.end());
    return found->action;
}

void ActionTable::refresh() const {
    for (const auto& [spec, action] : entries_) {
        action->setEnabled(!spec.enabled || spec.enabled());
        action->setChecked(spec.checked && spec.checked());
    }
}

}  // namespace backlot::ui
