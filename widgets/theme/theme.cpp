#include "widgets/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>

namespace backlot::ui {
namespace {

struct Token {
    const char* name;
    QRgb dark;
    QRgb light;
    std::array<QPalette::ColorRole, 4> roles{QPalette::NoRole, QPalette::NoRole, QPalette::NoRole,
                                             QPalette::NoRole};
};

template <class... Roles>
constexpr Token token(const char* name, QRgb dark, QRgb light, Roles... roles) {
    Token made{name, dark, light};
    [[maybe_unused]] std::size_t count = 0;
    ((made.roles[count++] = roles), ...);
    return made;
}

constexpr Token kTokens[] = {
    token("@gap", 0x0F1216, 0xC9CED6, QPalette::Dark),
    token("@chrome", 0x191D23, 0xE9ECF0, QPalette::AlternateBase),
    token("@panel", 0x1F242B, 0xF8F9FB, QPalette::Window, QPalette::Base),
    token("@field", 0x15181D, 0xFFFFFF),
    token("@raised", 0x282E37, 0xFFFFFF, QPalette::Button, QPalette::ToolTipBase),
    token("@hover", 0x2D343E, 0xDDE2E9, QPalette::Midlight, QPalette::Light),
    token("@line", 0x363E4A, 0xCBD1DA, kLineRole),
    token("@selection", 0x24496A, 0xC5E0F7, QPalette::Highlight),
    token("@text", 0xDDE2E9, 0x1D232B, QPalette::Text, QPalette::WindowText, QPalette::ButtonText,
          QPalette::HighlightedText),
    token("@dim", 0x939DAC, 0x5A6472, kDimRole),
    token("@faint", 0x59626F, 0xA0A8B4),
    token("@accent", 0x5CC8FF, 0x0A6FB8, kAccentRole),
    token("@good", 0x5FD0AE, 0x0B7A5C, kGoodRole),
    token("@attention", 0xF2BC55, 0x9A5F00, kAttentionRole),
    token("@fault", 0xFF7A66, 0xC2361F, kFaultRole),
};

}  // namespace

void applyTheme(Theme theme) {
    QFile file(":/theme/style.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = file.readAll();
    QPalette palette;
    for (const Token& each : kTokens) {
        const QColor colour(theme == Theme::Dark ? each.dark : each.light);
        sheet.replace(each.name, colour.name());
        for (const QPalette::ColorRole role : each.roles) {
            if (role != QPalette::NoRole) {
                palette.setColor(role, colour);
            }
        }
    }
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, palette.color(kDimRole));
    }
    QFont font = QApplication::font();
    font.setFamilies({"Roboto", "Inter", "Noto Sans", "Segoe UI", font.family()});
    font.setPixelSize(13);

    // Widgets keep the palette that they had while a style sheet is set.
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setFont(font);
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

}  // namespace backlot::ui
