#include "ui/fields/quantity.hpp"

#include "platform/error.hpp"

#include <QLocale>
#include <QObject>
#include <QRegularExpression>
#include <muParser.h>

#include <numbers>

namespace kakera::ui {
namespace {

struct Suffix {
  QString symbol;
  Unit unit;
  double factor;
};

/// Longer symbols come before those that they begin with.
std::vector<Suffix> suffixes(int frame_rate) {
  using enum Unit;
  constexpr double radian = 180 / std::numbers::pi;
  return {{"m/s²", MetresPerSecondSquared, 1},
          {"m/s^2", MetresPerSecondSquared, 1},
          {"m/s2", MetresPerSecondSquared, 1},
          {"cm/s²", MetresPerSecondSquared, 0.01},
          {"g", MetresPerSecondSquared, 9.81},
          {"m/s", MetresPerSecond, 1},
          {"cm/s", MetresPerSecond, 0.01},
          {"mm/s", MetresPerSecond, 0.001},
          {"km/h", MetresPerSecond, 1 / 3.6},
          {"°/s", DegreesPerSecond, 1},
          {"deg/s", DegreesPerSecond, 1},
          {"rad/s", DegreesPerSecond, radian},
          {"rpm", DegreesPerSecond, 6},
          {"m", Metres, 1},
          {"cm", Metres, 0.01},
          {"mm", Metres, 0.001},
          {"km", Metres, 1000},
          {"in", Metres, 0.0254},
          {"ft", Metres, 0.3048},
          {"s", Seconds, 1},
          {"ms", Seconds, 0.001},
          {"min", Seconds, 60},
          {"f", Seconds, 1.0 / frame_rate},
          {"°", Degrees, 1},
          {"deg", Degrees, 1},
          {"rad", Degrees, radian},
          {"/s²", PerSecondSquared, 1},
          {"/s", PerSecond, 1},
          {"px", Pixels, 1},
          {"fps", FramesPerSecond, 1},
          {"x", Factor, 1},
          {"%", Factor, 0.01}};
}

QString kind_of(Unit unit) {
  switch (unit) {
  case Unit::Metres:
    return QObject::tr("a length");
  case Unit::MetresPerSecond:
    return QObject::tr("a speed");
  case Unit::MetresPerSecondSquared:
    return QObject::tr("an acceleration");
  case Unit::Seconds:
    return QObject::tr("a time");
  case Unit::PerSecond:
    return QObject::tr("a rate");
  case Unit::PerSecondSquared:
    return QObject::tr("a change of rate");
  case Unit::Degrees:
    return QObject::tr("an angle");
  case Unit::DegreesPerSecond:
    return QObject::tr("a speed of turning");
  case Unit::Pixels:
    return QObject::tr("a number of pixels");
  case Unit::FramesPerSecond:
    return QObject::tr("a frame rate");
  default:
    return QObject::tr("a plain number");
  }
}

[[noreturn]] void refuse_unit(const QString& typed, const QString& what_it_is, Unit unit, int frame_rate) {
  QStringList allowed;
  for (const Suffix& suffix : suffixes(frame_rate)) {
    if (suffix.unit == unit && unit != Unit::Factor) {
      allowed << suffix.symbol;
    }
  }
  const QString list = allowed.isEmpty() ? "" : " (" + allowed.join(", ") + ")";
  throw Error(QObject::tr("\"%1\" is %2, and this field takes %3%4.")
                  .arg(typed, what_it_is, kind_of(unit), list)
                  .toStdString());
}

/// Turns each unit into a multiplication by its size in `unit`.
QString without_units(const QString& text, Unit unit, int frame_rate) {
  const std::vector<Suffix> known = suffixes(frame_rate);
  QStringList symbols;
  for (const Suffix& suffix : known) {
    symbols << QRegularExpression::escape(suffix.symbol);
  }
  // The number is taken whole, so that the "e" of 1e-3 is no unit.
  const QRegularExpression quantity(R"(((?>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)|\)|\bpi)\s*()" + symbols.join('|') +
                                    R"(|[a-z]+)(?![a-z]))");
  QString plain;
  qsizetype copied = 0;
  for (auto matches = quantity.globalMatch(text); matches.hasNext();) {
    const QRegularExpressionMatch match = matches.next();
    const auto suffix = std::ranges::find(known, match.captured(2), &Suffix::symbol);
    if (suffix == known.end()) {
      refuse_unit(match.captured(2), QObject::tr("not a unit"), unit, frame_rate);
    }
    if (suffix->unit != unit) {
      refuse_unit(match.captured(2), kind_of(suffix->unit), unit, frame_rate);
    }
    plain += text.mid(copied, match.capturedEnd(1) - copied) + "*" + QString::number(suffix->factor, 'g', 17) + " ";
    copied = match.capturedEnd();
  }
  return plain + text.mid(copied);
}

} // namespace

double parse_quantity(const QString& text, Unit unit, int frame_rate) {
  static const QRegularExpression times(R"([x×](?=\s*[\d.(]))");
  QString tidy = text.simplified().toLower().replace(',', '.').replace(QChar(0x2212), '-').replace(QChar(0xF7), '/');
  tidy.replace(times, "*").replace(QChar(0xD7), 'x');
  const QString plain = without_units(tidy, unit == Unit::None ? Unit::Factor : unit, frame_rate);
  double result = NAN;
  try {
    mu::Parser parser;
    parser.DefineConst("pi", std::numbers::pi);
    parser.SetExpr(plain.toStdString());
    result = parser.Eval();
  } catch (const mu::ParserError&) {
    throw Error(QObject::tr("\"%1\" is not a number, or arithmetic such as 0.4/2.").arg(text).toStdString());
  }
  if (!std::isfinite(result)) {
    throw Error(QObject::tr("\"%1\" has no finite result.").arg(text).toStdString());
  }
  // This keeps 0.1+0.2 from being saved as 0.30000000000000004.
  return QString::number(result, 'g', 12).toDouble();
}

QString format_number(double number, int digits) {
  constexpr int most_decimals = 6;
  if (std::abs(number) <= 0.5e-6) {
    return QLocale().toString(0);
  }
  QLocale locale;
  locale.setNumberOptions(QLocale::OmitGroupSeparator);
  const int decimals =
      std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(number)))), 0, most_decimals);
  return locale.toString(QString::number(number, 'f', decimals).toDouble(), 'f', QLocale::FloatingPointShortest);
}

} // namespace kakera::ui
