#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/known_files.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/parts.h"

#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace backlot::ui {
namespace {

QListWidget* makeFileList(QDialog& page, MainWindow& window, const char* name,
                          const std::vector<std::filesystem::path>& files) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setSpacing(3);
    list->setCursor(Qt::PointingHandCursor);
    for (const std::filesystem::path& file : files) {
        auto* item = new QListWidgetItem(qt(file.filename().string()).remove(".scene.json"), list);
        item->setToolTip(qt(file.string()).toHtmlEscaped());
    }
    makeEmptyNote(*list)->setText(files.empty() ? "None yet." : "");
    const auto choose = [&page, &window, list, files] {
        if (page.isVisible()) {
            page.accept();
            window.open({files[list->currentRow()]});
        }
    };
    QObject::connect(list, &QListWidget::itemClicked, &page, choose);
    QObject::connect(list, &QListWidget::itemActivated, &page, choose);
    return list;
}

}  // namespace

void showStartPage(MainWindow& window) {
    auto* page = new QDialog(&window);
    page->setObjectName("startPage");
    page->setWindowTitle("Start");
    page->setAttribute(Qt::WA_DeleteOnClose);
    page->resize(560, 420);
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(18, 16, 18, 16);
    grid->setHorizontalSpacing(16);
    const auto addColumn = [&](int column, const char* action, const char* verb, const char* title,
                               QWidget* list) {
        auto* button = new QPushButton(verb);
        QObject::connect(button, &QPushButton::clicked, page, [page, &window, action] {
            page->accept();
            window.actionTable()[action]->trigger();
        });
        QLabel* heading = makeLabel("heading");
        heading->setText(title);
        grid->addWidget(button, 0, column);
        grid->addWidget(heading, 1, column);
        grid->addWidget(list, 2, column);
    };
    addColumn(0, "new", "New Map", "Samples", makeFileList(*page, window, "samples", sampleFiles()));
    addColumn(1, "open", "Open a File…", "Recent files",
              makeFileList(*page, window, "recent", recentFiles()));
    page->open();
}

}  // namespace backlot::ui
