#include "widgets/shell/export_dialog.h"

#include "core/formats/export.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/editing/background.h"
#include "widgets/theme/parts.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace backlot::ui {
namespace {

using Outcome = Result<std::vector<Error>>;

QString axesText(const ExportFormat& format, Engine engine) {
    // In the order of Engine.
    constexpr std::array kEngines{"Metres: x east, y north and z up.", "Metres: x east, y up and z south.",
                                  "Metres: x west, y up and z south.",
                                  "Centimetres: x east, y south and z up."};
    if (!format.hasAxes) {
        return "The format fixes its axes and unit, so one file serves every engine.";
    }
    if (format.ending.ends_with(".obj")) {
        return engine == Engine::Unreal ? "Centimetres with z up, as Unreal reads OBJ."
                                        : "Metres with y up, as most programs read OBJ.";
    }
    return kEngines.at(static_cast<std::size_t>(engine));
}

class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget& window, std::shared_ptr<const Assets> assets, std::filesystem::path stem)
        : QDialog(&window), assets_(std::move(assets)), stem_(std::move(stem)) {
        setWindowTitle("Export");
        setObjectName("exportDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        std::ranges::stable_sort(formats_, {}, [](const ExportFormat& each) {
            return std::pair(!each.name.starts_with("Level"), each.isNavMesh);
        });
        for (const ExportFormat& each : formats_) {
            format_->addItem(qt(std::string(each.name) + "  (" + std::string(each.ending) + ")"));
        }
        layOut();
        for (QComboBox* choice : {format_, engine_, profile_}) {
            connect(choice, &QComboBox::currentIndexChanged, this, [this] { showChoices(); });
        }
        ticker_.callOnTimeout([this] { showProgress(); });
        showChoices();
    }

private:
    void layOut() {
        constexpr int kWidth = 460;
        auto* buttons = new QDialogButtonBox;
        export_ = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
        close_ = buttons->addButton("Close", QDialogButtonBox::RejectRole);
        export_->setObjectName("export");
        export_->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { chooseFile(); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        bar_->setTextVisible(false);
        report_->setObjectName("exportReport");
        report_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        for (QLabel* label : {axes_, report_}) {
            label->setTextFormat(Qt::PlainText);
            label->setWordWrap(true);
            label->setFixedWidth(kWidth);
        }
        axes_->setProperty("role", "note");
        auto* rows = new QFormLayout(this);
        rows->setContentsMargins(18, 16, 18, 14);
        rows->setHorizontalSpacing(24);
        rows->setVerticalSpacing(9);
        rows->setSizeConstraint(QLayout::SetFixedSize);
        rows->addRow("What", format_);
        rows->addRow("For", engine_);
        rows->addRow("Navmesh profile", profile_);
        for (QWidget* part : std::initializer_list<QWidget*>{axes_, report_, bar_, buttons}) {
            rows->addRow(part);
        }
    }

    const ExportFormat& format() const { return formats_.at(format_->currentIndex()); }
    ExportOptions options() const {
        return {static_cast<Engine>(engine_->currentIndex()),
                static_cast<NavProfile>(profile_->currentIndex())};
    }

    void showChoices() {
        const bool busy = work_.progress() != nullptr;
        format_->setEnabled(!busy);
        engine_->setEnabled(!busy && format().hasAxes);
        profile_->setEnabled(!busy && format().isNavMesh);
        export_->setEnabled(!busy);
        close_->setText(busy ? "Cancel" : "Close");
        axes_->setText(axesText(format(), options().engine));
        bar_->setVisible(busy);
        report_->setVisible(!report_->text().isEmpty());
    }

    void chooseFile() {
        const std::string ending(format().ending);
        askWhereToSave(*this, "Export", stem_.string() + ending,
                       qt(std::string(format().name) + " (*" + ending + ")"),
                       [this](const std::filesystem::path& file) { start(file); });
    }

    void start(const std::filesystem::path& file) {
        constexpr int kTickMilliseconds = 100;
        const auto work = [assets = assets_, file, options = options()](Progress& progress) -> Outcome {
            try {
                return exportFile(*assets, file, options, Workers(), progress);
            } catch (const std::exception& exception) {
                return failure(Error{file.string(), {}, exception.what()});
            }
        };
        work_.start(work, [this, file](const Outcome& outcome) { showOutcome(file, outcome); });
        report_->setText("Exporting…");
        ticker_.start(kTickMilliseconds);
        showChoices();
    }

    void showProgress() {
        if (const Progress* progress = work_.progress()) {
            report_->setText(QString(progress->stage()) + "…");
            bar_->setRange(0, progress->fraction() > 0 ? 100 : 0);
            bar_->setValue(static_cast<int>(100 * progress->fraction()));
        }
    }

    void showOutcome(const std::filesystem::path& file, const Outcome& outcome) {
        std::string text = outcome ? "Written to " + file.string() : outcome.error().text();
        for (const Error& warning : outcome.value_or(std::vector<Error>())) {
            text += "\n• " + Error{{}, warning.place, warning.cause}.text();
        }
        ticker_.stop();
        report_->setText(qt(text));
        showChoices();
    }

    std::shared_ptr<const Assets> assets_;
    std::filesystem::path stem_;
    std::vector<ExportFormat> formats_ = exportFormats();
    QComboBox* format_ = makeChoice("format", "What to write");
    QComboBox* engine_ = makeChoice("engine", "Whose axes and unit the file has", keysOf<Engine>());
    QComboBox* profile_ = makeChoice("profile", "Whom the navmesh is for", keysOf<NavProfile>());
    QLabel* axes_ = new QLabel;
    QLabel* report_ = new QLabel;
    QProgressBar* bar_ = new QProgressBar;
    QPushButton* export_ = nullptr;
    QPushButton* close_ = nullptr;
    QTimer ticker_;
    Background<Outcome> work_;
};

}  // namespace

void showExportDialog(QWidget& window, std::shared_ptr<const Assets> assets,
                      const std::filesystem::path& stem) {
    (new ExportDialog(window, std::move(assets), stem))->open();
}

}  // namespace backlot::ui
