#pragma once

#include "ui/parts.hpp"

#include <QListWidget>

namespace kakera::ui {

/// Recent files, and the templates with moving thumbnails: the designer's own first, and then ours.
class Gallery : public QListWidget {
public:
  using Open = std::function<void(const std::filesystem::path& file, bool as_template)>;
  Gallery(Workspace& workspace, const Open& open, std::function<void(const std::filesystem::path&)> remove);

  void fill(const QStringList& recent_files, const std::filesystem::path& own_templates);
  QSize sizeHint() const override { return {250, 400}; }

protected:
  bool event(QEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyboardSearch(const QString& /*letters*/) override {}

private:
  void add_heading(const QString& text);
  void add_template(const std::filesystem::path& file);
  void update_ticker();

  Workspace& workspace_;
  std::function<void(const std::filesystem::path&)> remove_;
  QTimer ticker_;
  int frame_ = 0;
};

} // namespace kakera::ui
