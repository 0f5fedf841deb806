#include "tests/support/process.h"
#include "tests/widgets/window_fixture.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>

namespace backlot::ui {
namespace {

using testing::HasSubstr;

class InAndOut : public WindowTest {
protected:
    void pickFile(const std::filesystem::path& file) {
        QFileDialog* dialog = nullptr;
        ASSERT_TRUE(eventually([&] { return (dialog = window_.findChild<QFileDialog*>()) != nullptr; }));
        Q_EMIT dialog->fileSelected(file.c_str());
        delete dialog;
    }

    std::string exportAs(const QString& format, const std::filesystem::path& file) {
        auto& formats = child<QComboBox>("format");
        formats.setCurrentIndex(formats.findText(format, Qt::MatchContains));
        QTest::mouseClick(&child<QPushButton>("export"), Qt::LeftButton);
        pickFile(file);
        EXPECT_TRUE(eventually([&] { return child<QPushButton>("export").isEnabled(); }));
        return labelText("exportReport").toStdString();
    }
};

TEST_F(InAndOut, TheFileMenuExportsWithAReportAndImportsTheResult) {
    window_.actionTable()["export"]->trigger();
    EXPECT_FALSE(child<QComboBox>("engine").isEnabled());
    child<QComboBox>("engine").setCurrentText("Unreal");
    EXPECT_THAT(exportAs(".lanes.json", folder_ / "out.lanes.json"), HasSubstr("Written to"));
    EXPECT_THAT(test::contentsOf(folder_ / "out.lanes.json"), HasSubstr(R"("engine": "unreal")"));
    EXPECT_THAT(exportAs(".xodr", folder_ / "absent/out.xodr"), HasSubstr("cannot be written"));
    EXPECT_THAT(exportAs(".xodr", folder_ / "out.xodr"), HasSubstr("buildings left out"));
    child<QDialog>("exportDialog").reject();

    const double laneKm = session().assets().map.laneKm();
    window_.actionTable()["import_map"]->trigger();
    pickFile(folder_ / "out.xodr");
    ASSERT_TRUE(eventually([&] { return session().playing(); }));
    EXPECT_TRUE(session().assets().setup.vehicles.empty());
    EXPECT_NEAR(session().assets().map.laneKm(), laneKm, 0.01);
}

}  // namespace
}  // namespace backlot::ui
