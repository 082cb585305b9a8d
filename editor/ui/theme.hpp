#pragma once

#include <QColor>
#include <QIcon>

namespace kakera::ui::theme {

// Surfaces, from the deepest to the highest.
inline constexpr QColor sunken{0x13, 0x15, 0x1a}; ///< Gaps between panels, and wells such as a graph's.
inline constexpr QColor panel{0x1c, 0x1f, 0x26};
inline constexpr QColor raised{0x28, 0x2c, 0x36}; ///< Fields and buttons.
inline constexpr QColor hover{0x34, 0x39, 0x46};
inline constexpr QColor line{0x2e, 0x33, 0x3e};

inline constexpr QColor text{0xe2, 0xe5, 0xec};
inline constexpr QColor muted{0x9b, 0xa3, 0xb4}; ///< Labels and units.
inline constexpr QColor faint{0x64, 0x6c, 0x7d}; ///< What is off or cannot be used.

inline constexpr QColor accent{0x5c, 0xc8, 0xf0};
inline constexpr QColor accent_fill{0x25, 0x47, 0x59}; ///< The colour behind selected text.
inline constexpr QColor warning{0xf0, 0xb9, 0x5c};
inline constexpr QColor error{0xf2, 0x77, 0x7a};

inline constexpr QColor axis_x{0xe8, 0x6a, 0x72};
inline constexpr QColor axis_y{0x8f, 0xcf, 0x6b};
inline constexpr QColor axis_z{0x6a, 0x9e, 0xf2};

inline constexpr int row_height = 24; ///< The height of a field or a button.
inline constexpr int icon_size = 16;
inline constexpr int radius = 4;

inline QColor with_alpha(QColor color, int alpha) {
  color.setAlpha(alpha);
  return color;
}

/// NAME.svg from resources/icons, sharp at any size. Draw it in one colour on a 16 x 16
/// grid, with 1.5 wide round strokes. It is shown in `color`, and faint when disabled. A muted one
/// takes the accent when checked.
QIcon icon(const QString& name, const QColor& color = muted);

/// Gives the application its style, palette and font. Tool buttons are flat, and tinted when checked.
void apply();

/// A tooltip that shows both as they are, whatever they hold. Either may be empty.
QString tooltip(const QString& title, const QString& body = {});

} // namespace kakera::ui::theme
