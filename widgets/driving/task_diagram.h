#pragma once

#include "core/tasks/task_stack.h"

#include <QWidget>

namespace backlot::ui {

/// An entity's task slots as a tree, and beneath it the states and transitions of one running task. A click
/// on a task in the tree chooses it.
class TaskDiagram : public QWidget {
public:
    TaskDiagram();

    /// From the highest priority down.
    void display(std::vector<TaskStack> stacks, Frame now);

    /// The middle of a running task's row.
    QPoint pointOfLayer(int layer) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int treeRows() const;
    /// Null if none runs.
    const TaskLayer* shownLayer() const;
    void paintTree(QPainter& painter) const;
    void paintStates(QPainter& painter, const TaskLayer& layer, int top) const;

    std::vector<TaskStack> stacks_;
    Frame now_ = 0;
    std::optional<std::uint8_t> chosenTask_;
};

}  // namespace backlot::ui
