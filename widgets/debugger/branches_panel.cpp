#include "widgets/debugger/branches_panel.h"

#include "core/replay/timeline/time_axis.h"
#include "widgets/session/waiting.h"
#include "widgets/session/workbench.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace backlot::ui {
namespace {

QListWidget* makeWrappingList(const char* name) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setWordWrap(true);
    list->setSpacing(2);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setMinimumHeight(50);
    list->setFocusPolicy(Qt::TabFocus);
    return list;
}

class BranchesPanel : public QWidget {
public:
    BranchesPanel(Session& session, Debugging& debugging)
        : session_(session), debugging_(debugging), branches_(makeWrappingList("branches")),
          ghost_(new QComboBox), difference_(makeLabel("status", 4)),
          goThere_(
              makeButton("toDifference", "Go to the Difference", "Go to that frame, and select that entity")),
          bookmarks_(makeWrappingList("bookmarks")), noBookmarks_(makeEmptyNote(*bookmarks_)),
          forget_(makeButton("removeBookmark", "Remove", "Remove the chosen bookmark")) {
        ghost_->setObjectName("ghost");
        ghost_->setFocusPolicy(Qt::TabFocus);
        ghost_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        difference_->setObjectName("difference");
        noBookmarks_->setText("Ctrl+M bookmarks this frame.");
        const auto row = [](QWidget* first, QWidget* second, int stretched) {
            auto* both = new QHBoxLayout;
            both->addWidget(first, stretched == 0 ? 1 : 0);
            both->addWidget(second, stretched == 1 ? 1 : 0);
            return both;
        };
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(8, 6, 8, 6);
        column->addWidget(branches_, 1);
        column->addLayout(row(makeCaption("Ghost"), ghost_, 1));
        column->addWidget(difference_);
        column->addWidget(goThere_);
        column->addLayout(row(makeCaption("Bookmarks"), forget_, 0));
        column->addWidget(bookmarks_, 1);

        connectControls();
        session_.shown.listen([this] { showBranches(); });
        session_.opened.listen([this] { listed_.reset(); });
        debugging_.compared.listen([this] { showDifference(); });
        debugging_.bookmarksChanged.listen([this] { showBookmarks(); });
    }

private:
    void connectControls() {
        for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
            connect(branches_, chosen, this, [this](const QListWidgetItem* item) {
                session_.requestLong([branch = branches_->row(item)](Workbench& bench, Progress& progress) {
                    bench.changeBranch(branch, progress);
                });
            });
            connect(bookmarks_, chosen, this, [this](const QListWidgetItem* item) {
                const Bookmark& bookmark = debugging_.bookmarks()[bookmarks_->row(item)];
                goTo(bookmark.frame, bookmark.entity);
            });
        }
        connect(ghost_, &QComboBox::activated, this, [this](int index) {
            if (const QVariant branch = ghost_->itemData(index); branch.isValid()) {
                session_.requestLong([branch = branch.toInt()](Workbench& bench, Progress& progress) {
                    bench.compareWith(branch, &progress);
                });
            }
        });
        connect(goThere_, &QPushButton::clicked, this, [this] {
            if (const auto& difference = debugging_.difference()) {
                goTo(difference->frame, difference->entity);
            }
        });
        connect(bookmarks_, &QListWidget::currentRowChanged, this,
                [this](int row) { forget_->setEnabled(row >= 0); });
        connect(forget_, &QPushButton::clicked, this,
                [this] { debugging_.removeBookmark(bookmarks_->currentRow()); });
    }

    void goTo(Frame frame, const std::string& entity) {
        session_.seek(frame);
        session_.select(session_.assets().idOf(entity).value_or(session_.selected()));
    }

    void showBranches() {
        const Moment& moment = session_.moment();
        const std::pair state(moment.branches.size(), moment.comparisons);
        if (std::exchange(listed_, state) == state) {
            return;
        }
        branches_->clear();
        ghost_->clear();
        ghost_->addItem("None", -1);
        for (int index = 0; const Branch& branch : moment.branches) {
            branches_->addItem(qt(
                branch.parent < 0 ? branch.name
                                  : branch.name + ", from " + moment.branches[branch.parent].name + " at " +
                                        clockText(branch.forkedAt) + ": " + wordsFor(branch.cause)));
            if (index != moment.branch) {
                ghost_->addItem(qt(branch.name), index);
            }
            ++index;
        }
        branches_->setCurrentRow(moment.branch);
        if (moment.ghost && moment.ghost->branch < 0) {
            ghost_->addItem(qt(moment.ghost->name));
        }
        ghost_->setCurrentText(moment.ghost ? qt(moment.ghost->name) : "None");
        showDifference();
    }

    void showDifference() {
        const auto& difference = debugging_.difference();
        QString text = "An order in the past starts a branch, and keeps this one.";
        if (difference) {
            text = "They first differ at " + qt(difference->text());
        } else if (session_.moment().ghost) {
            text = "They agree up to frame " + grouped(std::max(debugging_.comparedThrough(), 0)) + ".";
        }
        difference_->setText(text);
        difference_->setToolTip(text);
        goThere_->setEnabled(difference.has_value());
    }

    void showBookmarks() {
        bookmarks_->clear();
        for (const Bookmark& bookmark : debugging_.bookmarks()) {
            bookmarks_->addItem(qt(clockText(bookmark.frame) + "  " + bookmark.note));
        }
        noBookmarks_->setVisible(bookmarks_->count() == 0);
        forget_->setEnabled(false);
    }

    Session& session_;
    Debugging& debugging_;
    QListWidget* branches_;
    QComboBox* ghost_;
    QLabel* difference_;
    QPushButton* goThere_;
    QListWidget* bookmarks_;
    QLabel* noBookmarks_;
    QPushButton* forget_;
    std::optional<std::pair<std::size_t, std::uint64_t>> listed_;  ///< Branches, and comparisons.
};

}  // namespace

QWidget* makeBranchesPanel(Session& session, Debugging& debugging) {
    return new BranchesPanel(session, debugging);
}

}  // namespace backlot::ui
