#pragma once

#include "widgets/debugger/debugging.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace backlot::ui {

class ReportView;

/// The chain of reasons from the selection down to the root cause.
class WhyPanel : public QWidget {
public:
    WhyPanel(Session& session, Debugging& debugging);

    /// It rests while it is closed or behind another tab, where Qt still counts it as visible.
    void setInFront(bool inFront);
    void setTopic(WhyTopic topic);
    /// Empty while it rests.
    const WhyChain& chain() const { return chain_; }

    Notifier<> changed;

private:
    void refresh();

    Session& session_;
    Debugging& debugging_;
    bool inFront_ = false;
    WhyChain chain_;
    QLabel* name_;
    QComboBox* topic_;
    ReportView* report_;
};

}  // namespace backlot::ui
