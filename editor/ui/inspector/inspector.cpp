#include "ui/inspector/inspector.hpp"

#include "ui/fields/keyboard.hpp"
#include "ui/fields/quantity.hpp"
#include "ui/viewport/spot_tool.hpp"
#include "workspace/keys.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QShortcut>

namespace kakera::ui {
namespace {

void mark_as_preview_only(QWidget& heading) {
  QLabel* mark = plain_label(Inspector::tr("Preview only"), "preview only");
  mark->setStyleSheet("background: none; font-size: 11px; color: " + theme::warning.name());
  mark->setToolTip(theme::tooltip({}, Inspector::tr("These fields stand in for something of the game's own, so the "
                                                    "exported preset does not play them.")));
  auto* layout = new QHBoxLayout(&heading);
  layout->setContentsMargins(0, 1, 10, 0);
  layout->addWidget(mark, 0, Qt::AlignRight);
}

} // namespace

Row* row_holding(QWidget* widget) {
  while (widget != nullptr && dynamic_cast<Row*>(widget) == nullptr) {
    widget = widget->parentWidget();
  }
  return dynamic_cast<Row*>(widget);
}

Inspector::Inspector(Workspace& workspace, SpotTool& spot_tool,
                     std::function<void(const Address&, const Parameter&)> choose_file)
    : workspace_(workspace), spot_tool_(spot_tool), choose_file_(std::move(choose_file)), icon_(new QLabel),
      title_(plain_label({}, "title")), kind_(plain_label({}, "note")), search_(new QLineEdit),
      scroller_(new QScrollArea) {
  setAutoFillBackground(true);
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  search_->setObjectName("search");
  search_->setPlaceholderText(
      tr("Search fields (%1)").arg(QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText)));
  search_->setToolTip(tr("Show only the fields whose name or help has these letters"));
  search_->setClearButtonEnabled(true);
  search_->setFocusPolicy(Qt::StrongFocus);
  search_->setAcceptDrops(false);
  search_->addAction(theme::icon("search", theme::faint), QLineEdit::LeadingPosition);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setWidgetResizable(true);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setMinimumWidth(300);

  auto* heading = new QHBoxLayout;
  heading->addWidget(icon_);
  heading->addWidget(title_, 1);
  heading->addWidget(kind_);
  auto* top = new QVBoxLayout;
  top->setContentsMargins(10, 8, 10, 2);
  top->setSpacing(8);
  top->addLayout(heading);
  top->addWidget(search_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(top);
  layout->addWidget(scroller_);

  enable_keyboard(*this);
  // A row's small buttons have keys, so that Tab need not stop at them.
  add_row_shortcut(Qt::ALT | Qt::Key_R, {"reset", "close"});
  add_row_shortcut(Qt::ALT | Qt::Key_K, {"key"});

  connect(search_, &QLineEdit::textChanged, this, &Inspector::refresh);
  connect(&workspace, &Workspace::selection_changed, search_, &QLineEdit::clear);
  for (const auto signal : {&Workspace::scene_changed, &Workspace::selection_changed, &Workspace::baked_changed}) {
    connect(&workspace, signal, this, &Inspector::refresh);
  }
  connect(&workspace.playback(), &workspace::Playback::time_changed, this, [this] {
    if (!workspace::tracks_in(*document::find(workspace_.scene(), workspace_.selection())).empty()) {
      refresh();
    }
  });
  refresh();
}

Inspector::Group& Inspector::add_group(const QString& title, QLayout& layout) {
  Group& group = groups_.emplace_back(Group{new QToolButton, new QToolButton});
  group.heading->setObjectName("heading");
  group.heading->setText(title);
  group.heading->setToolTip(tr("Fold or unfold this group"));
  group.heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  group.heading->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(group.heading, &QToolButton::clicked, this, [this, title] {
    if (!folded_.remove(title)) {
      folded_.insert(title);
    }
    refresh();
  });
  group.more->setCheckable(true);
  group.more->setObjectName("more");
  group.more->setToolTip(tr("Fields that are seldom needed"));
  group.more->setStyleSheet("background: none; padding: 0; color: " + theme::faint.name());
  connect(group.more, &QToolButton::clicked, this, &Inspector::refresh);
  layout.addWidget(group.heading);
  return group;
}

void Inspector::rebuild(const Node& node) {
  // Qt would pass the focus on to the search, where the next key for the window would be typed instead.
  if (QWidget* focused = QApplication::focusWidget(); scroller_->isAncestorOf(focused)) {
    focused->clearFocus();
  }
  // One of its controls may be what caused this, and still be running.
  if (QWidget* old = scroller_->takeWidget()) {
    old->deleteLater();
  }
  groups_.clear();
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(10, 0, 2, 10);
  layout->setSpacing(3);
  report_ = plain_label({}, "report");
  report_->setWordWrap(true);
  report_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  layout->addWidget(report_);
  const auto end_group = [&] {
    if (!groups_.empty()) {
      layout->addWidget(groups_.back().more);
    }
  };
  for (const Table& table : document::kind_of(node).tables) {
    for (const Parameter& parameter : table.parameters) {
      if (*parameter.presentation->heading != 0) {
        end_group();
        const Group& group = add_group(parameter.presentation->heading, *layout);
        if (document::is_preview_only(node, parameter)) {
          mark_as_preview_only(*group.heading);
        }
      }
      const Binding binding{workspace_, workspace_.selection(), parameter, choose_file_, spot_tool_};
      if (Editor editor = make_editor(binding); editor.widget != nullptr) {
        layout->addWidget(groups_.back().rows.emplace_back(new Row(binding, std::move(editor))));
      }
    }
  }
  end_group();
  layout->addStretch();
  enable_keyboard(*page);
  scroller_->setWidget(page);
}

QString Inspector::report(const Node& node) const {
  QStringList lines;
  if (const importer::Model* model = node.kind == kinds::model ? model_of(workspace_, node) : nullptr) {
    const vec3 size = to_glm(model->high) - to_glm(model->low);
    lines << tr("%L1 triangles. %2 × %3 × %4 m.")
                 .arg(model->mesh.indices.size() / 3)
                 .arg(format_number(size.x, 4), format_number(size.y, 4), format_number(size.z, 4));
  }
  if (node.kind == kinds::glass_explode) {
    const auto& diagnoses = workspace_.baked().diagnoses;
    if (const auto found = diagnoses.find(workspace_.scene().children[workspace_.selection()[0]].name);
        found != diagnoses.end()) {
      std::ranges::transform(found->second, std::back_inserter(lines), to_qt);
    }
    if (get(node, &ExplodeSettings::motion) == Motion::Host) {
      lines << tr("This motion is a stand-in: in the game, the game's own physics moves the shards.");
    }
  }
  return lines.join(' ');
}

void Inspector::refresh() {
  const Address& address = workspace_.selection();
  const Node& node = *document::find(workspace_.scene(), address);
  if (std::exchange(built_for_, {address, node.kind}) != std::pair(address, node.kind)) {
    rebuild(node);
  }
  const Kind& kind = document::kind_of(node);
  icon_->setPixmap(theme::icon(to_qt(node.kind), kind_color(node.kind)).pixmap({18, 18}, devicePixelRatio()));
  title_->setText(node_title(node));
  kind_->setText(node.name.empty() ? "" : to_qt(kind.label));
  kind_->setToolTip(theme::tooltip(to_qt(kind.label), to_qt(kind.help)));

  std::map<std::string, QString> problems;
  for (const Diagnostic& problem : workspace_.baked().problems) {
    if (const document::Field field = document::locate(workspace_.scene(), problem.pointer); field.address == address) {
      problems[field.parameter] = to_qt(problem.message);
    }
  }
  report_->setText((report(node) + " " + problems[""]).trimmed());
  report_->setVisible(!report_->text().isEmpty());
  refresh_rows(node, problems);
}

void Inspector::refresh_rows(const Node& node, const std::map<std::string, QString>& problems) {
  const QString wanted = search_->text().trimmed();
  for (const Group& group : groups_) {
    const bool folded = folded_.contains(group.heading->text()) && wanted.isEmpty();
    int listed = 0;
    int rare = 0;
    for (Row* row : group.rows) {
      const Parameter& parameter = row->parameter();
      const auto problem = problems.find(parameter.name);
      row->refresh(problem == problems.end() ? QString() : problem->second);
      const QString words = QStringList{parameter.presentation->label, parameter.name, parameter.presentation->help,
                                        group.heading->text()}
                                .join(' ');
      const bool applies = authoring::applies(parameter, node) && words.contains(wanted, Qt::CaseInsensitive);
      const bool behind_more = applies && parameter.presentation->is_rare && wanted.isEmpty() && !row->has_problem();
      row->setVisible(applies && !folded && (!behind_more || group.more->isChecked()));
      listed += applies ? 1 : 0;
      rare += behind_more ? 1 : 0;
    }
    group.heading->setVisible(listed > 0);
    // Tab stops at a heading only when that hides fields.
    group.heading->setFocusPolicy(folded ? Qt::TabFocus : Qt::NoFocus);
    group.heading->setIcon(theme::icon(folded ? "right" : "down"));
    group.more->setVisible(rare > 0 && !folded);
    group.more->setText(group.more->isChecked() ? tr("Fewer") : tr("%1 more…").arg(rare));
  }
}

void Inspector::start_search() {
  search_->setFocus(Qt::ShortcutFocusReason);
  search_->selectAll();
}

bool Inspector::focusNextPrevChild(bool next) {
  QWidget* from = QApplication::focusWidget();
  if (!isAncestorOf(from)) {
    return QWidget::focusNextPrevChild(next);
  }
  // This commits what was typed, which may show or hide the fields that follow.
  from->clearFocus();
  const QList<QWidget*> all = QList<QWidget*>{search_} + scroller_->widget()->findChildren<QWidget*>();
  const qsizetype start = std::max<qsizetype>(all.indexOf(from), 0);
  for (qsizetype step = 1; step <= all.size(); ++step) {
    QWidget* to = all[(start + (next ? step : all.size() - step)) % all.size()];
    if ((to->focusPolicy() & Qt::TabFocus) != 0 && to->focusProxy() == nullptr && to->isVisible() && to->isEnabled()) {
      to->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
      // This waits until the page has been laid out.
      QTimer::singleShot(0, to, [this, to] { scroller_->ensureWidgetVisible(to, 0, 40); });
      break;
    }
  }
  return true;
}

void Inspector::keyPressEvent(QKeyEvent* event) {
  QWidget* focused = QApplication::focusWidget();
  const int key = event->key();
  if (focused != nullptr && key == Qt::Key_Escape) {
    if (focused == search_) {
      search_->clear();
    }
    spot_tool_.choose(nullptr);
    return focused->clearFocus();
  }
  if (focused == search_ && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Down)) {
    focusNextPrevChild(true);
    return;
  }
  QWidget::keyPressEvent(event);
}

void Inspector::add_row_shortcut(QKeyCombination keys, const QStringList& buttons) {
  const auto* shortcut = new QShortcut(keys, this, nullptr, nullptr, Qt::WidgetWithChildrenShortcut);
  connect(shortcut, &QShortcut::activated, this, [buttons] {
    if (const Row* row = row_holding(QApplication::focusWidget())) {
      for (QToolButton* button : row->findChildren<QToolButton*>()) {
        if (button->isVisible() && buttons.contains(button->objectName())) {
          return button->click();
        }
      }
    }
  });
}

void Inspector::reveal(const document::Field& field) {
  workspace_.select(field.address);
  search_->clear();
  for (const Group& group : groups_) {
    for (Row* row : group.rows) {
      if (row->parameter().name == field.parameter) {
        folded_.remove(group.heading->text());
        group.more->setChecked(group.more->isChecked() || row->parameter().presentation->is_rare);
        refresh();
        // This waits until the page has been laid out.
        QTimer::singleShot(20, row, [this, row] { scroller_->ensureWidgetVisible(row, 0, 80); });
      }
    }
  }
}

} // namespace kakera::ui
