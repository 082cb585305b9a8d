#pragma once

#include "ui/parts.hpp"

#include <QListWidget>

namespace kakera::ui {

/// All that is wrong with the scene. A click leads to the field at fault.
class ProblemList : public QListWidget {
public:
  ProblemList(const Workspace& workspace, const std::function<void(const document::Field&)>& reveal);

  void set_problems(const std::vector<Diagnostic>& problems);

private:
  const Workspace& workspace_;
  std::vector<Diagnostic> problems_;
};

} // namespace kakera::ui
