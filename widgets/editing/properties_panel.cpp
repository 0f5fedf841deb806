#include "widgets/editing/properties_panel.h"

#include "core/editing/item_properties.h"
#include "widgets/editing/property_form.h"

namespace backlot::ui {

QWidget* makePropertiesPanel(Editing& editing, QWidget& view) {
    auto* form = new PropertyForm;
    form->setObjectName("properties");
    const auto refresh = [&editing, form] {
        edit::Editor& editor = editing.editor();
        edit::Properties rows = editor.tool() ? editor.tool()->options() : edit::Properties();
        std::ranges::move(edit::propertiesOf(editor), std::back_inserter(rows));
        form->display(std::move(rows));
    };
    for (Notifier<>* change : {&editing.edited, &editing.selected, &editing.toolChanged, &form->stored}) {
        change->listen(refresh);
    }
    form->stored.listen([&view] { view.update(); });
    form->entered.listen([&view] { view.setFocus(); });
    return form;
}

}  // namespace backlot::ui
