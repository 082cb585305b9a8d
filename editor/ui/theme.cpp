#include "ui/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace kakera::ui::theme {
namespace {

class TintedIcon : public QIconEngine {
public:
  TintedIcon(QString name, const QColor& color) : name_(std::move(name)), color_(color) {}

  QIconEngine* clone() const override { return new TintedIcon(name_, color_); }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    const QColor color = mode == QIcon::Disabled ? faint : (state == QIcon::On && color_ == muted ? accent : color_);
    const QString key = name_ + color.name() + QString(" %1 %2").arg(size.width()).arg(size.height());
    QPixmap made;
    if (!size.isEmpty() && !QPixmapCache::find(key, &made)) {
      made = QPixmap(size);
      made.fill(Qt::transparent);
      QPainter painter(&made);
      QSvgRenderer(":/icons/" + name_ + ".svg").render(&painter);
      painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
      painter.fillRect(made.rect(), color);
      painter.end();
      QPixmapCache::insert(key, made);
    }
    return made;
  }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatio(), mode, state));
  }

private:
  QString name_;
  QColor color_;
};

} // namespace

QIcon icon(const QString& name, const QColor& color) { return QIcon(new TintedIcon(name, color)); }

void apply() {
  QApplication::setStyle("Fusion");
  QPalette palette(raised, panel);
  for (const auto& [role, color] : {std::pair{QPalette::Base, sunken},
                                    {QPalette::AlternateBase, panel},
                                    {QPalette::Text, text},
                                    {QPalette::WindowText, text},
                                    {QPalette::ButtonText, text},
                                    {QPalette::Highlight, accent_fill},
                                    {QPalette::HighlightedText, text},
                                    {QPalette::PlaceholderText, faint},
                                    {QPalette::Link, accent},
                                    {QPalette::ToolTipBase, sunken},
                                    {QPalette::ToolTipText, text}}) {
    palette.setColor(role, color);
  }
  for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
    palette.setColor(QPalette::Disabled, role, faint);
  }
  QApplication::setPalette(palette);
  QFont font("Inter");
  font.setPixelSize(12);
  QApplication::setFont(font);
  QApplication::setWindowIcon(QIcon(":/icons/kakera.svg"));

  QFile file(":/theme.qss");
  QString sheet = file.open(QFile::ReadOnly) ? file.readAll() : QString();
  for (const auto& [name, color] : {std::pair{"@sunken", sunken},
                                    {"@panel", panel},
                                    {"@raised", raised},
                                    {"@hover", hover},
                                    {"@line", line},
                                    {"@text", text},
                                    {"@muted", muted},
                                    {"@faint", faint},
                                    {"@accent", accent},
                                    {"@fill", accent_fill},
                                    {"@warning", warning}}) {
    sheet.replace(name, color.name());
  }
  qApp->setStyleSheet(sheet);
}

QString tooltip(const QString& title, const QString& body) {
  return "<qt><b>" + title.toHtmlEscaped() + "</b>" + (title.isEmpty() || body.isEmpty() ? "" : "<br>") +
         body.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace kakera::ui::theme
