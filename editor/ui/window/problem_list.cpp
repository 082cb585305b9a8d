#include "ui/window/problem_list.hpp"

namespace kakera::ui {

ProblemList::ProblemList(const Workspace& workspace, const std::function<void(const document::Field&)>& reveal)
    : workspace_(workspace) {
  setObjectName("problems");
  setWordWrap(true);
  setSpacing(2);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(this, &QListWidget::clicked, this, [this, reveal](const QModelIndex& index) {
    if (index.row() < std::ssize(problems_)) {
      reveal(document::locate(workspace_.scene(), problems_[index.row()].pointer));
    }
  });
}

void ProblemList::set_problems(const std::vector<Diagnostic>& problems) {
  if (std::exchange(problems_, problems) == problems && count() > 0) {
    return;
  }
  clear();
  for (const Diagnostic& problem : problems) {
    const Node& node =
        *document::find(workspace_.scene(), document::locate(workspace_.scene(), problem.pointer).address);
    const bool error = problem.severity == Severity::Error;
    new QListWidgetItem(theme::icon(error ? "error" : "warning", error ? theme::error : theme::warning),
                        node_title(node) + ": " + to_qt(problem.message), this);
  }
  if (problems.empty()) {
    (new QListWidgetItem(theme::icon("check", theme::faint), tr("No problems."), this))->setFlags(Qt::NoItemFlags);
  }
}

} // namespace kakera::ui
