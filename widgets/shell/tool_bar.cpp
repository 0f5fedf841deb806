#include "widgets/shell/tool_bar.h"

#include "core/replay/timeline/time_axis.h"
#include "widgets/actions/action_table.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"

#include <QComboBox>
#include <QLabel>
#include <QLayout>
#include <QToolBar>
#include <QToolButton>

namespace backlot::ui {
namespace {

/// Drops captions, the first ones first, before it would let a button fall off its end.
class FittingBar : public QToolBar {
public:
    using QToolBar::QToolBar;

    void addCaptioned(QToolButton* button) { captioned_.push_back(button); }

protected:
    void resizeEvent(QResizeEvent* event) override {
        for (QToolButton* button : captioned_) {
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
        for (QToolButton* button : captioned_) {
            layout()->invalidate();
            if (sizeHint().width() > width()) {
                button->setToolButtonStyle(Qt::ToolButtonIconOnly);
            }
        }
        QToolBar::resizeEvent(event);
    }

private:
    std::vector<QToolButton*> captioned_;
};

QComboBox* makeRateBox(Session& session) {
    auto* box = new QComboBox;
    box->setObjectName("rate");
    box->setToolTip("Speed of playback  (- and +)");
    box->setFocusPolicy(Qt::NoFocus);
    for (const double rate : kRates) {
        box->addItem(rate == kInfinity ? "Flat out" : QString::number(rate) + "×");
    }
    const auto showRate = [&session, box] {
        box->setCurrentIndex(static_cast<int>(std::ranges::find(kRates, session.rate()) - kRates));
    };
    showRate();
    session.stateChanged.listen(showRate);
    QObject::connect(box, &QComboBox::activated, [&session](int index) { session.setRate(kRates[index]); });
    return box;
}

// Its sizes are fixed, or each new text would lay out the whole toolbar again.
void addClock(QToolBar& bar, Session& session) {
    QLabel* time = makeLabel("title");
    QLabel* frame = makeLabel("note");
    time->setObjectName("clock");
    time->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    time->setFixedSize(time->fontMetrics().horizontalAdvance("0:00:00.00") * 5 / 4, 28);
    frame->setIndent(10);
    frame->setFixedSize(122, 28);
    for (QLabel* label : {time, frame}) {
        label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        bar.addWidget(label);
    }
    session.shown.listen([&session, time, frame] {
        time->setText(qt(clockText(session.moment().frame())));
        frame->setText("frame " + grouped(session.moment().frame()));
    });
}

void addStretch(QToolBar& bar) {
    auto* stretch = new QWidget;
    stretch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(stretch);
}

}  // namespace

QToolBar* makeToolBar(Session& session, const ActionTable& actions) {
    auto* bar = new FittingBar("Toolbar");
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    const auto add = [&](const char* id, const char* caption = nullptr) {
        bar->addAction(actions[id]);
        auto* button = static_cast<QToolButton*>(bar->widgetForAction(actions[id]));
        if (caption) {
            actions[id]->setIconText(caption);
            bar->addCaptioned(button);
        }
        return button;
    };
    add("new", "New");
    add("open", "Open");
    add("save");
    add("undo");
    add("redo");
    add("palette");
    addStretch(*bar);
    add("start");
    add("step_back");
    add("play")->setObjectName("play");
    add("step_forward");
    add("end");
    bar->addSeparator();
    add("previous_change");
    add("next_change");
    bar->addSeparator();
    bar->addWidget(makeRateBox(session));
    addClock(*bar, session);
    addStretch(*bar);
    add("frame_selection", "Frame");
    add("follow", "Follow");
    bar->addSeparator();
    add("perspective", "3D");
    add("grid", "Grid");
    add("navmesh", "Navmesh");
    add("tiers", "Tiers");

    session.stateChanged.listen([&session, play = actions["play"]] {
        const QString text = session.playing() ? "Pause" : "Play";
        if (play->text() != text) {
            play->setText(text);
            play->setIcon(icon(text.toLower()));
        }
    });
    return bar;
}

}  // namespace backlot::ui
