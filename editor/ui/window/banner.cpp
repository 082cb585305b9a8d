#include "ui/window/banner.hpp"

#include "ui/fields/keyboard.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QPushButton>

namespace kakera::ui {

Banners::Banners() {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->setSizeConstraint(QLayout::SetNoConstraint);
}

void Banners::float_over(QWidget& host) {
  setParent(&host);
  host.installEventFilter(this);
  place();
}

void Banners::place() {
  if (const QWidget* host = parentWidget()) {
    constexpr int margin = 8;
    const int wide = host->width() - 2 * margin;
    const int tall = posted_.empty() ? 0 : std::max(heightForWidth(wide), 0);
    setGeometry(margin, host->height() - margin - tall, wide, tall);
    raise();
  }
}

bool Banners::event(QEvent* event) {
  if (event->type() == QEvent::LayoutRequest) {
    place();
  }
  return QWidget::event(event);
}

bool Banners::eventFilter(QObject* /*host*/, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    place();
  }
  return false;
}

void Banners::post(const QString& topic, const QString& message, const Remedies& remedies) {
  withdraw(topic);
  auto* frame = posted_[topic] = new QFrame;
  frame->setObjectName("banner");
  auto* row = new QHBoxLayout(frame);
  row->setContentsMargins(10, 5, 5, 5);
  const QStringList lines = message.split('\n');
  QLabel* label = plain_label(lines.mid(0, 4).join('\n') +
                              (lines.size() > 4 ? "\n" + tr("… and %1 more.").arg(lines.size() - 4) : ""));
  label->setWordWrap(true);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  row->addWidget(label, 1);
  for (const auto& [name, remedy] : remedies) {
    auto* button = new QPushButton(name);
    button->setObjectName(name);
    connect(
        button, &QPushButton::clicked, this,
        [this, topic, take = remedy] {
          withdraw(topic);
          take();
        },
        Qt::QueuedConnection);
    row->addWidget(button);
  }
  QToolButton* close = icon_button("close", tr("Dismiss"));
  connect(close, &QToolButton::clicked, this, [this, topic] { withdraw(topic); });
  row->addWidget(close);
  enable_keyboard(*frame);
  layout()->addWidget(frame);
  // Otherwise it would be drawn once at the height that the earlier messages needed.
  frame->show();
  place();
}

void Banners::withdraw(const QString& topic) {
  if (const auto entry = posted_.extract(topic)) {
    entry.mapped()->hide();
    entry.mapped()->deleteLater();
  }
}

QString Banners::message(const QString& topic) const {
  const auto found = posted_.find(topic);
  return found == posted_.end() ? QString() : found->second->findChild<QLabel*>()->text();
}

} // namespace kakera::ui
