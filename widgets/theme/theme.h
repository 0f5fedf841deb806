#pragma once

#include <QPalette>

namespace backlot::ui {

enum class Theme : std::uint8_t { Dark, Light };

/// Styles the whole application. Widgets that paint themselves take their colours from its palette.
void applyTheme(Theme theme);

// Palette roles that the theme puts to its own uses.
inline constexpr QPalette::ColorRole kDimRole = QPalette::PlaceholderText;
inline constexpr QPalette::ColorRole kLineRole = QPalette::Mid;
inline constexpr QPalette::ColorRole kAccentRole = QPalette::Link;
inline constexpr QPalette::ColorRole kAttentionRole = QPalette::LinkVisited;
inline constexpr QPalette::ColorRole kGoodRole = QPalette::Shadow;
inline constexpr QPalette::ColorRole kFaultRole = QPalette::BrightText;

}  // namespace backlot::ui
