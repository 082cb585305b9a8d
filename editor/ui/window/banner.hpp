#pragma once

#include "ui/parts.hpp"

#include <QFrame>

namespace kakera::ui {

/// Shows messages over the foot of the viewport, each with its remedies. They never block the work or move it.
class Banners : public QWidget {
public:
  using Remedies = std::vector<std::pair<QString, std::function<void()>>>;

  Banners();
  /// Makes `host` the parent, and from then on lies along its foot.
  void float_over(QWidget& host);

  /// Replaces the message of that topic. Taking a remedy, or closing it, takes it away.
  void post(const QString& topic, const QString& message, const Remedies& remedies = {});
  void withdraw(const QString& topic);
  /// Returns an empty text when the topic has no message.
  QString message(const QString& topic) const;

protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* host, QEvent* event) override;

private:
  void place();

  std::map<QString, QFrame*> posted_;
};

} // namespace kakera::ui
