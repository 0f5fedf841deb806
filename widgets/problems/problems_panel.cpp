#include "widgets/problems/problems_panel.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>

namespace backlot::ui {
namespace {

constexpr std::size_t kMostListed = 500;

QIcon iconOf(edit::Severity severity) {
    if (severity == edit::Severity::Error) {
        return icon("error", kFaultRole);
    }
    return severity == edit::Severity::Warning ? icon("warning", kAttentionRole) : icon("note", kDimRole);
}

QString summaryOf(const std::vector<edit::Problem>& problems, std::size_t fileWarnings) {
    QStringList parts;
    for (const edit::Severity severity :
         {edit::Severity::Error, edit::Severity::Warning, edit::Severity::Note}) {
        const std::size_t count = std::ranges::count(problems, severity, &edit::Problem::severity) +
                                  (severity == edit::Severity::Warning ? fileWarnings : 0);
        if (count > 0) {
            parts << counted(count, qt(keyOf(severity)));
        }
    }
    return parts.join("  ·  ") +
           (problems.size() > kMostListed ? QString("  ·  the first %1 are listed").arg(kMostListed) : "");
}

}  // namespace

ProblemsPanel::ProblemsPanel(Session& session, Editing& editing)
    : session_(session), editing_(editing), list_(new QListWidget), empty_(makeEmptyNote(*list_)),
      summary_(makeLabel("note")), fix_(new QPushButton) {
    list_->setObjectName("problems");
    list_->setWordWrap(true);
    list_->setSpacing(3);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    fix_->setObjectName("fix");
    fix_->setProperty("role", "compact");
    fix_->setFocusPolicy(Qt::TabFocus);
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(8, 0, 8, 6);
    foot->addWidget(summary_, 1);
    foot->addWidget(fix_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(list_);
    column->addLayout(foot);

    const auto choose = [this] {
        if (current()) {
            chosen(*current());
        }
    };
    connect(list_, &QListWidget::currentRowChanged, this, [this] { showFix(); });
    connect(list_, &QListWidget::itemClicked, this, choose);
    connect(list_, &QListWidget::itemActivated, this, choose);
    connect(fix_, &QPushButton::clicked, this, [this] {
        const edit::Problem problem = *current();
        editing_.editor().edit("Fix: " + problem.fixName, problem.fix);
    });
    editing_.problemsChanged.listen([this] { refresh(); });
    showFix();
}

const edit::Problem* ProblemsPanel::current() const {
    const auto row = static_cast<std::size_t>(list_->currentRow());
    return row < std::min(editing_.problems().size(), kMostListed) ? &editing_.problems()[row] : nullptr;
}

void ProblemsPanel::refresh() {
    const std::vector<edit::Problem>& problems = editing_.problems();
    const std::vector<Error>& warnings = session_.document().warnings;
    const int scrolled = list_->verticalScrollBar()->value();
    list_->clear();
    for (const edit::Problem& problem : std::span(problems).first(std::min(problems.size(), kMostListed))) {
        const QString text = qt(problem.message);
        new QListWidgetItem(iconOf(problem.severity), text.left(1).toUpper() + text.mid(1), list_);
    }
    for (Error warning : warnings) {
        warning.file = std::filesystem::path(warning.file).filename().string();
        new QListWidgetItem(iconOf(edit::Severity::Warning), qt(warning.text()), list_);
    }
    list_->verticalScrollBar()->setValue(scrolled);
    const bool current = editing_.problemsAreCurrent();
    empty_->setText(current ? "There are no problems." : "Checking…");
    empty_->setVisible(list_->count() == 0);
    summary_->setText(current || list_->count() == 0 ? summaryOf(problems, warnings.size()) : "Checking…");
    showFix();
    const auto notes = std::ranges::count(problems, edit::Severity::Note, &edit::Problem::severity);
    countChanged(problems.size() - notes + warnings.size());
}

void ProblemsPanel::showFix() {
    const bool hasFix = current() && current()->fix;
    fix_->setText(hasFix ? "Fix: " + qt(current()->fixName) : "Fix");
    fix_->setEnabled(hasFix && editing_.problemsAreCurrent());
}

}  // namespace backlot::ui
