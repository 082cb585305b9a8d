#pragma once

#include "ui/viewport/variation_grid.hpp"

class QComboBox;
class QHBoxLayout;

namespace kakera::ui {

class NumberField;

/// The variations view: nine seeds, or one parameter of the selection swept. It takes the viewport's place.
class Variations : public QWidget {
public:
  Variations(Workspace& workspace, Viewport& viewport, Viewport::Render render);

  /// It is checked while the view is shown.
  QAction* command() const { return command_; }
  void set_open(bool open);
  bool busy() const { return refill_.isActive() || grid_->busy(); }

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void list_parameters();
  void choose_parameter();
  /// Null stands for the seed.
  const Parameter* swept() const;
  std::vector<std::pair<QString, Value>> values() const;
  void refill();
  void take(std::size_t index);

  Workspace& workspace_;
  Viewport& viewport_;
  QAction* command_;
  QComboBox* choice_;
  QHBoxLayout* range_;
  NumberField* from_ = nullptr;
  NumberField* to_ = nullptr;
  QToolButton* more_;
  VariationGrid* grid_;
  std::vector<const Parameter*> listed_;
  int page_ = 0; ///< How many times the designer has asked for more seeds.
  QTimer refill_;
};

} // namespace kakera::ui
