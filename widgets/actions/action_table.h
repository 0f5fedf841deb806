#pragma once

#include <QAction>

#include <functional>
#include <vector>

namespace backlot::ui {

/// Something that the user can ask for. Menus, the toolbar, shortcuts, tooltips and the command palette
/// are all made from these.
struct ActionSpec {
    const char* id;
    const char* menu;  ///< The title of the menu that lists it; "menu/submenu" for a submenu.
    QString text;
    const char* shortcut = "";
    const char* icon = nullptr;
    std::function<void()> run;
    std::function<bool()> enabled = nullptr;  ///< Always, if empty.
    std::function<bool()> checked = nullptr;  ///< Empty unless it is a toggle.
    bool startsGroup = false;                 ///< A line comes before it in its menu.
};

class ActionTable {
public:
    struct Entry {
        ActionSpec spec;
        QAction* action;
    };

    /// The shortcuts work throughout `window`, which owns the actions.
    explicit ActionTable(QWidget& window) : window_(window) {}

    void add(ActionSpec spec);
    /// Adds actions as a group of their menu.
    void addGroup(std::vector<ActionSpec> specs);

    /// The id must have been added.
    QAction* operator[](std::string_view id) const;
    const std::vector<Entry>& entries() const { return entries_; }

    /// Asks each action again whether it is enabled and checked.
    void refresh() const;

private:
    QWidget& window_;
    std::vector<Entry> entries_;
};

/// Finds any enabled action by typing, and runs it.
void showCommandPalette(QWidget& window, const ActionTable& actions);

}  // namespace backlot::ui
