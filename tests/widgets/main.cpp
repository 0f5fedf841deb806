#include "tests/support/paths.h"

#include <QApplication>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // The user's own settings and caches stay out of it, also in the programs that the tests start.
    const backlot::test::TempDir home;
    // One that a test starts and kills keeps that test's, so that its autosave is found.
    if (!qEnvironmentVariableIsSet("BACKLOT_DOOMED_FILE")) {
        qputenv("XDG_CONFIG_HOME", (home / "config").c_str());
        qputenv("XDG_CACHE_HOME", (home / "cache").c_str());
        qputenv("XDG_DATA_HOME", (home / "data").c_str());
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("backlot");
    return RUN_ALL_TESTS();
}
