#pragma once

#include "authoring/parameters.hpp"

#include <QString>

// Numbers as a designer types and reads them.
namespace kakera::ui {

/// Works out text such as "0.4/2", "2mm" or "1s - 3f", in `unit`. It takes a decimal point or a decimal comma. Throws
/// Error, in the designer's words.
double parse_quantity(const QString& text, Unit unit, int frame_rate);

/// Writes about that many significant digits in the user's locale, with no exponent. What is under half a millionth
/// is taken for rounding error, and is 0.
QString format_number(double number, int digits);

} // namespace kakera::ui
