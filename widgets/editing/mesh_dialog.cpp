#include "widgets/editing/mesh_dialog.h"

#include "core/editing/commands.h"
#include "core/editing/item_properties.h"
#include "core/formats/mesh/mesh_import.h"
#include "core/map/mesh_limits.h"
#include "core/scene/files.h"
#include "widgets/editing/mesh_preview.h"
#include "widgets/editing/property_form.h"
#include "widgets/theme/parts.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>

namespace backlot::ui {
namespace {

struct Read {
    Result<std::shared_ptr<const MeshGeometry>> geometry;
    std::vector<Error> warnings;
};

class MeshDialog : public QDialog {
public:
    MeshDialog(QWidget& window, PlacedMesh mesh, std::function<void(PlacedMesh)> onAccepted)
        : QDialog(&window), mesh_(std::move(mesh)), preview_(new MeshPreview), form_(new PropertyForm),
          size_(makeLabel("title")), notes_(makeLabel("note")) {
        setObjectName("meshDialog");
        setWindowTitle("Add " + qt(std::filesystem::path(mesh_.file).filename().string()));
        setAttribute(Qt::WA_DeleteOnClose);
        auto* buttons = new QDialogButtonBox;
        add_ = buttons->addButton("Add", QDialogButtonBox::AcceptRole);
        add_->setObjectName("addMesh");
        add_->setDefault(true);
        add_->setEnabled(false);
        buttons->addButton("Cancel", QDialogButtonBox::RejectRole);
        size_->setObjectName("meshSize");
        size_->setText("Reading…");
        notes_->setObjectName("meshNotes");
        notes_->setWordWrap(true);
        form_->setFixedWidth(290);
        auto* grid = new QGridLayout(this);
        grid->addWidget(preview_, 0, 0);
        grid->addWidget(form_, 0, 1);
        grid->addWidget(size_, 1, 0, 1, 2);
        grid->addWidget(notes_, 2, 0, 1, 2);
        grid->addWidget(busy_, 3, 0, 1, 2);
        grid->addWidget(buttons, 4, 0, 1, 2);
        busy_->setRange(0, 0);

        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::accepted, [this, onAccepted = std::move(onAccepted)] { onAccepted(mesh_); });
        form_->stored.listen([this] { display(); });
        form_->entered.listen([this] { add_->setFocus(); });
        reading_.start(
            [file = mesh_.file](Progress& progress) {
                Read read;
                read.geometry = readMesh(file, progress, read.warnings);
                return read;
            },
            [this](const Read& read) { take(read); });
    }

protected:
    // Enter in a field gives its value, which the user will want to see before accepting.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
            QDialog::keyPressEvent(event);
        }
    }

private:
    void take(const Read& read) {
        busy_->hide();
        if (!read.geometry) {
            size_->setText("It cannot be added");
            notes_->setText(qt(read.geometry.error().text()));
            return;
        }
        mesh_.geometry = *read.geometry;
        found_ = counted(mesh_.geometry->faces.size(), "triangle");
        for (const Error& warning : read.warnings) {
            found_ += "  ·  " + qt(warning.cause);
        }
        display();
        add_->setFocus();
    }

    void display() {
        edit::Properties rows;
        edit::Sheet sheet(rows, "Fit it to the map", mesh_);
        edit::describeMesh(sheet);
        form_->display(std::move(rows));
        preview_->display(mesh_);
        const Result<> fitting = checkPlacing(mesh_);
        size_->setText(qt(edit::sizeText(mesh_)));
        notes_->setText(fitting ? found_ : "As it is, " + qt(fitting.error().cause));
        add_->setEnabled(fitting.has_value());
    }

    PlacedMesh mesh_;
    MeshPreview* preview_;
    PropertyForm* form_;
    QLabel* size_;
    QLabel* notes_;
    QProgressBar* busy_ = new QProgressBar;
    QPushButton* add_ = nullptr;
    QString found_;
    Background<Read> reading_;
};

Vec3 footOf(const PlacedMesh& mesh) {
    const std::array<Vec3, 8> box = placedBox(mesh);
    return (box[0] + box[2]) / 2.0;
}

}  // namespace

void askToAddMesh(QWidget& window, Editing& editing, const std::filesystem::path& file, Vec3 at,
                  std::function<void()> onAdded) {
    const AuthoredMap& map = editing.editor().scene().setup.map;
    const bool bare = map.roads.empty() && map.buildings.empty() && map.meshes.empty();
    PlacedMesh mesh{.id = file.stem().string(),
                    .file = std::filesystem::absolute(file).string(),
                    .ground = bare || hasEnding(file, ".png")};
    auto* dialog = new MeshDialog(
        window, std::move(mesh), [&editing, at, onAdded = std::move(onAdded)](PlacedMesh accepted) {
            accepted.at = accepted.ground ? Vec3(0) : edit::tidied(at - footOf(accepted));
            edit::addMesh(editing.editor(), std::move(accepted));
            onAdded();
        });
    dialog->open();
}

void reimportMeshes(QWidget& window, Editing& editing) {
    using Outcome = std::pair<std::vector<PlacedMesh>, std::vector<Error>>;
    auto* dialog = new QProgressDialog("Reading the meshes…", "Cancel", 0, 0, &window);
    auto* reading = new Background<Outcome>;
    dialog->setWindowTitle("Reimport Meshes");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    reading->setParent(dialog);
    reading->start(
        [shared = editing.editor().document().snapshot()](Progress& progress) {
            Scene scene = *shared;
            std::ranges::for_each(scene.setup.map.meshes, [](PlacedMesh& mesh) { mesh.geometry.reset(); });
            std::vector<Error> errors = loadMeshes(scene, progress);
            return Outcome(std::move(scene.setup.map.meshes), std::move(errors));
        },
        [dialog, &editing](const Outcome& outcome) {
            dialog->close();
            edit::replaceGeometry(editing.editor(), outcome.first);
            editing.said(outcome.second.empty() ? "Read every mesh again."
                                                : "Kept as it was: " + outcome.second.front().cause);
        });
    QObject::connect(dialog, &QProgressDialog::canceled, reading, [dialog, reading] {
        reading->cancel();
        dialog->deleteLater();
    });
    dialog->open();
}

void askForMeshFile(QWidget& window, const std::filesystem::path& folder,
                    std::function<void(std::filesystem::path)> onFile) {
    QStringList patterns;
    for (const std::string_view extension : kMeshExtensions) {
        patterns << "*" + qt(extension);
    }
    auto* dialog = new QFileDialog(&window, "Add a Mesh or a Heightmap", qt(folder.string()),
                                   "Meshes and heightmaps (" + patterns.join(' ') + ")");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected,
                     [onFile = std::move(onFile)](const QString& file) { onFile(file.toStdString()); });
    dialog->open();
}

}  // namespace backlot::ui
