#include "widgets/debugger/why_panel.h"

#include "core/replay/run_inspect.h"
#include "widgets/report/report_view.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace backlot::ui {
namespace {

using Kind = ReportLine::Kind;

Report reportOf(const Assets& assets, const WhyChain& chain, std::span<const UnitForce> forces) {
    Report report;
    const bool isLong = chain.links.size() > 3;
    // A queue may be longer than the panel, and its end is what was asked for.
    if (chain.cycleFrom) {
        report.push_back(
            {Kind::Sentence, "A waiting cycle: " + cycleText(assets, chain) + '.', {}, Tone::Fault});
    } else if (isLong) {
        report.push_back(
            {Kind::Sentence, "Root cause: " + chain.links.back().text + '.', {}, Tone::Attention});
    }
    for (std::size_t i = 0; i < chain.links.size(); ++i) {
        report.push_back({.kind = Kind::Link,
                          .label = std::to_string(i + 1) + ".  " + chain.links[i].text,
                          .link = chain.links[i].entity});
    }
    if (chain.cycleFrom) {
        report.push_back(
            {Kind::Sentence, "And so back to " + std::to_string(*chain.cycleFrom + 1) + '.', {}, Tone::Dim});
    } else if (!isLong) {
        report.push_back({Kind::Sentence, "That is the root cause.", {}, Tone::Dim});
    }
    if (!forces.empty()) {
        report.push_back({Kind::Heading, "What each term adds to its velocity", {""}});
    }
    for (const UnitForce& force : forces) {
        const double size = glm::length(force.velocity);
        const bool acts = size >= 0.005;
        report.push_back({Kind::Field,
                          toLabel(keyOf(force.term)),
                          {acts ? formatNumber(size, Unit::MetresPerSecond) + " at " +
                                      formatNumber(headingOf(force.velocity), Unit::Degrees, 0)
                                : "nothing"},
                          acts ? Tone::Plain : Tone::Dim});
    }
    return report;
}

}  // namespace

WhyPanel::WhyPanel(Session& session, Debugging& debugging)
    : session_(session), debugging_(debugging), name_(makeLabel("title")), topic_(new QComboBox),
      report_(new ReportView("whyReport", "Chain of reasons")) {
    topic_->setObjectName("whyTopic");
    topic_->addItems({"What it does", "Its tier", "Its physics seam"});
    topic_->setFocusPolicy(Qt::TabFocus);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(10, 6, 8, 0);
    head->addWidget(name_, 1);
    head->addWidget(topic_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addLayout(head);
    column->addWidget(report_, 1);

    connect(topic_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
    report_->linkClicked.listen([this](EntityId entity) { session_.select(entity); });
    for (Notifier<>* change : {&session_.shown, &session_.selectionChanged, &debugging_.forcesChanged}) {
        change->listen([this] { refresh(); });
    }
}

void WhyPanel::setInFront(bool inFront) {
    inFront_ = inFront;
    refresh();
    changed();
}

void WhyPanel::setTopic(WhyTopic topic) {
    topic_->setCurrentIndex(static_cast<int>(topic));
}

void WhyPanel::refresh() {
    chain_ = {};
    if (!session_.isOpen() || !inFront_) {
        return;
    }
    const Moment& moment = session_.moment();
    const EntityId entity = session_.selected();
    name_->setText(entity ? "Why " + qt(moment.assets->nameOf(entity)) + "?" : "Why?");
    topic_->setEnabled(session_.selectedVehicle() != nullptr);
    if (entity) {
        chain_ = whyIn(moment, *moment.world, entity, static_cast<WhyTopic>(topic_->currentIndex()));
    }
    report_->setReport(entity ? reportOf(*moment.assets, chain_, debugging_.forces())
                              : Report{{Kind::Sentence,
                                        "Select anything to follow its reasons down to the root cause.",
                                        {},
                                        Tone::Dim}});
    changed();
}

}  // namespace backlot::ui
