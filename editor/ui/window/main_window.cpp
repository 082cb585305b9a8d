#include "ui/window/main_window.hpp"

#include "platform/locations.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/outliner.hpp"
#include "ui/timeline/timeline.hpp"
#include "ui/viewport/variations.hpp"
#include "ui/viewport/view_bar.hpp"
#include "ui/window/command_search.hpp"
#include "ui/window/edit_commands.hpp"
#include "ui/window/exports.hpp"
#include "ui/window/gallery.hpp"
#include "ui/window/manual.hpp"
#include "ui/window/problem_list.hpp"
#include "ui/window/status_bar.hpp"
#include "workspace/preview.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

namespace kakera::ui {
namespace {

namespace fs = std::filesystem;

QWidget* column_of(std::initializer_list<QWidget*> widgets) {
  auto* column = new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  for (QWidget* widget : widgets) {
    layout->addWidget(widget, widget == *std::rbegin(widgets) ? 1 : 0);
  }
  return column;
}

void add_commands(QMenu& menu, const std::vector<QAction*>& actions) {
  for (QAction* action : actions) {
    if (action != nullptr) {
      menu.addAction(action);
    } else {
      menu.addSeparator();
    }
  }
}

/// What is being typed counts, even if the designer goes straight on to save.
void finish_typing() {
  if (const QPointer<QWidget> focused = QApplication::focusWidget();
      focused != nullptr && focused->inherits("QLineEdit")) {
    focused->clearFocus();
    QApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    if (focused != nullptr && focused->isVisible()) {
      focused->setFocus();
    }
  }
}

/// The inspector's row at a place in the window, if it takes a file.
Row* file_row_at(const QWidget& window, QPointF place) {
  Row* row = row_holding(window.childAt(place.toPoint()));
  return row != nullptr && document::is_asset(row->parameter().role) ? row : nullptr;
}

} // namespace

struct MainWindow::Parts {
  Parts(MainWindow& owner, const fs::path& data_folder)
      : window(owner), templates_folder(data_folder / "templates"), files(owner, workspace, *banners, data_folder) {
    add_file_menu();
    QMenu* edit_menu = window.menuBar()->addMenu(tr("&Edit"));
    QMenu* add_menu = window.menuBar()->addMenu(tr("&Add"));
    edits.emplace(
        workspace, *edit_menu, *add_menu, [this] { outliner->rename_selection(); },
        [this](const QString& notes) { banners->post("refusal", notes); });
    edit_menu->addSeparator();
    edit_menu->addAction(command(tr("Find a Field"), QKeySequence::Find, tr("Search the inspector."), [this] {
      inspector->parentWidget()->show();
      inspector->parentWidget()->raise();
      inspector->start_search();
    }));
    add_docks(add_menu);
    add_other_menus();
    connect_messages();
    refresh_gallery();
  }

  QImage draw(const stage::FramePacket& packet, render::Quality quality) {
    if (!renderer) {
      renderer.emplace();
    }
    return renderer->render(packet, quality);
  }

  QAction* command(const QString& text, const QKeySequence& keys, const QString& help, const std::function<void()>& run,
                   const char* icon = nullptr) const {
    return make_action(
        &window, text, keys, help,
        [run](bool) {
          finish_typing();
          run();
        },
        icon);
  }

  void add_file_menu() {
    QMenu& menu = *window.menuBar()->addMenu(tr("&File"));
    add_commands(menu,
                 {command(tr("&New Scene"), QKeySequence::New, tr("An empty stage."), [this] { files.start_empty(); }),
                  command(
                      tr("&Open…"), QKeySequence::Open, tr("A scene, a preset, a model or a picture."),
                      [this] { files.ask_to_open(); }, "folder")});
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, &window, [this, recent] {
      recent->clear();
      for (const QString& file : Files::recent_files()) {
        recent->addAction(literal(file), [this, file] { files.open({to_path(file)}); });
      }
      if (recent->isEmpty()) {
        recent->addAction(tr("None yet"))->setEnabled(false);
      }
    });
    QAction* export_as = command(
        tr("&Export…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
        tr("A preset for your game, a GLB, a sprite sheet or a film."), [this] { exports.ask_and_export(); }, "export");
    QAction* on_save =
        checkable(make_action(&window, tr("Export on Save"), {}, tr("So that a running game shows each saved change."),
                              [this](bool on) { exports.set_on_save(on); }));
    add_commands(menu, {nullptr, command(tr("&Save"), QKeySequence::Save, {}, [this] { files.save(); }),
                        command(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, {}, [this] { files.save_as(); }),
                        command(tr("Save as &Template…"), {}, tr("Add this scene to the gallery."),
                                [this] { exports.save_template(templates_folder); }),
                        nullptr, export_as,
                        command(tr("Repeat &Last Export"), Qt::CTRL | Qt::Key_E, {}, [this] { exports.repeat(); }),
                        on_save, nullptr, command(tr("&Quit"), Qt::CTRL | Qt::Key_Q, {}, [this] { window.close(); })});

    auto* button = new QPushButton(tr("Export"));
    button->setObjectName("primary");
    button->setToolTip(export_as->toolTip());
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, export_as, &QAction::trigger);
    view_bar->addSeparator();
    view_bar->addWidget(button);
  }

  QDockWidget* add_dock(const QString& title, Qt::DockWidgetArea area, QWidget* content) {
    auto* dock = docks.emplace_back(new QDockWidget(title));
    dock->setObjectName(title);
    dock->setWidget(content);
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    window.addDockWidget(area, dock);
    return dock;
  }

  void add_docks(QMenu* add_menu) {
    auto* tools = new QToolBar;
    tools->setIconSize({16, 16});
    QToolButton* add = icon_button("add", tr("Add an effect, an actor or a place"));
    add->setText(tr("Add"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add->setPopupMode(QToolButton::InstantPopup);
    add->setMenu(add_menu);
    tools->addWidget(add);
    for (QAction* action : edits->selection_commands() + QList{edits->next_seed()}) {
      if (!action->icon().isNull()) {
        tools->addAction(action);
      }
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{outliner, &timeline->tracks()}) {
      widget->setContextMenuPolicy(Qt::CustomContextMenu);
      connect(widget, &QWidget::customContextMenuRequested, &window, [this] { edits->show_context_menu(&window); });
    }

    QWidget* views = column_of({variations, viewport});
    banners->float_over(*views);
    window.setCentralWidget(column_of({view_bar, views}));
    drop_target->setObjectName("target");
    drop_target->setAttribute(Qt::WA_TransparentForMouseEvents);
    drop_target->hide();
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    QDockWidget* scene_dock = add_dock(tr("Outliner"), Qt::LeftDockWidgetArea, column_of({tools, outliner}));
    QDockWidget* gallery_dock = add_dock(tr("Gallery"), Qt::LeftDockWidgetArea, gallery);
    problem_dock = add_dock(tr("Problems"), Qt::LeftDockWidgetArea, problems);
    QDockWidget* inspector_dock = add_dock(tr("Inspector"), Qt::RightDockWidgetArea, inspector);
    QDockWidget* timeline_dock = add_dock(tr("Timeline"), Qt::BottomDockWidgetArea, timeline);
    window.tabifyDockWidget(gallery_dock, problem_dock);
    gallery_dock->raise();
    window.resizeDocks({scene_dock, inspector_dock}, {244, 326}, Qt::Horizontal);
    window.resizeDocks({scene_dock, gallery_dock, timeline_dock}, {300, 420, 216}, Qt::Vertical);
  }

  void add_other_menus() {
    QMenu& view = *window.menuBar()->addMenu(tr("&View"));
    add_commands(view, view_bar->commands());
    view.addSeparator();
    QMenu* panels = view.addMenu(tr("Panels"));
    for (QDockWidget* dock : docks) {
      QAction* shown = checkable(panels->addAction(dock->objectName(), dock, [dock](bool on) {
        dock->setVisible(on);
        dock->raise();
      }));
      connect(panels, &QMenu::aboutToShow, dock, [dock, shown] { shown->setChecked(!dock->isHidden()); });
    }
    view.addAction(
        command(tr("Reset Layout"), {}, {}, [this, layout = window.saveState()] { window.restoreState(layout); }));
    add_commands(*window.menuBar()->addMenu(tr("&Playback")), timeline->commands());
    QAction* search = command(
        tr("Commands and Shortcuts…"), Qt::CTRL | Qt::Key_K, tr("Find any command by name."),
        [this] { search_commands(*window.menuBar()); }, "search");
    search->setShortcuts({search->shortcut(), Qt::Key_F3});
    const QString about = tr("Kakera %1\nFree software under the GPL, version 3 or later. Its runtime is under the MIT "
                             "licence, and what you export is yours.");
    add_commands(*window.menuBar()->addMenu(tr("&Help")),
                 {manual_action(window, workspace), search, command(tr("About Kakera"), {}, {}, [this, about] {
                    QMessageBox::about(&window, tr("About Kakera"), about.arg(QApplication::applicationVersion()));
                  })});
  }

  void connect_messages() {
    using workspace::Job;
    auto* status = new StatusBar(workspace);
    window.setStatusBar(status);
    connect(&files.import_job(), &Job::progress, status,
            status->add_progress("cancel import", [this] { files.import_job().cancel(); }));
    connect(&exports.job(), &Job::progress, status,
            status->add_progress("cancel export", [this] { exports.job().cancel(); }));
    connect(&exports, &Exports::exported, status,
            [status](const QString& message) { status->showMessage(message, 8000); });
    connect(&files, &Files::subject_changed, status, [this, status](const QString& message) {
      viewport->reset_camera();
      status->showMessage(message, 12000);
    });
    connect(&timeline->sound(), &workspace::SoundPlayback::no_device, status, [status] {
      status->showMessage(tr("There is no audio device, so sounds are silent here. Exports still have them."), 12000);
    });
    connect(&files, &Files::saved, status, [status] { status->showMessage(tr("Saved."), 4000); });
    connect(&workspace, &Workspace::failed, &window,
            [this](const QString& message) { banners->post("refusal", message); });
    connect(&workspace, &Workspace::scene_changed, &window, [this] { banners->withdraw("refusal"); });
    connect(&workspace, &Workspace::baked_changed, &window, [this] { refresh_problems(); });
    connect(&viewport->spot_tool(), &SpotTool::changed, &window, [this] {
      if (viewport->spot_tool().field() != nullptr) {
        variations->set_open(false);
        viewport->setFocus();
      }
    });
    connect(&files, &Files::recent_files_changed, &window, [this] { refresh_gallery(); });
    connect(&exports, &Exports::templates_changed, &window, [this] { refresh_gallery(); });
    connect(&files.storage(), &workspace::Storage::changed, &window, [this] {
      window.setWindowTitle(QString(files.storage().name()).replace("[*]", "[*][*]") + "[*] – Kakera");
      window.setWindowModified(files.storage().modified());
    });
  }

  void refresh_gallery() const { gallery->fill(Files::recent_files(), templates_folder); }

  void refresh_problems() {
    std::vector<Diagnostic> all = workspace.baked().problems;
    std::ranges::copy(files.storage().warnings(), std::back_inserter(all));
    if (workspace.player() != nullptr && all.empty()) {
      workspace.player()->packet_at(workspace.player()->duration());
      all = workspace.player()->problems();
    }
    problems->set_problems(all);
    const QString title = all.empty() ? tr("Problems") : tr("Problems (%1)").arg(all.size());
    if (problem_dock->windowTitle() != title && !all.empty()) {
      problem_dock->show();
      problem_dock->raise();
    }
    problem_dock->setWindowTitle(title);
  }

  MainWindow& window;
  fs::path templates_folder;
  Workspace workspace;
  std::optional<render::Renderer> renderer;
  Banners* banners = new Banners;
  Files files;
  Exports exports{window, workspace, files, *banners,
                  [this](const stage::FramePacket& packet) { return draw(packet, render::Quality::Full); }};
  Viewport* viewport = new Viewport(workspace, std::bind_front(&Parts::draw, this));
  Variations* variations = new Variations(workspace, *viewport, std::bind_front(&Parts::draw, this));
  ViewBar* view_bar = new ViewBar(*viewport, variations->command());
  Outliner* outliner = new Outliner(workspace);
  Inspector* inspector =
      new Inspector(workspace, viewport->spot_tool(), [this](const Address& address, const Parameter& parameter) {
        files.choose_file(address, parameter);
      });
  Timeline* timeline = new Timeline(workspace);
  Gallery* gallery = new Gallery(
      workspace,
      [this](const fs::path& file, bool as_template) {
        if (as_template) {
          files.open_template(file);
        } else {
          files.open({file});
        }
      },
      [this](const fs::path& file) { exports.remove_template(file); });
  ProblemList* problems =
      new ProblemList(workspace, [this](const document::Field& field) { inspector->reveal(field); });
  std::optional<EditCommands> edits;
  std::vector<QDockWidget*> docks;
  QDockWidget* problem_dock = nullptr;
  QFrame* drop_target = new QFrame(&window); ///< It marks the field that a dragged file would go to.
};

MainWindow::MainWindow(const fs::path& data_folder) {
  constexpr QSize roomy(1600, 940);
  resize(roomy.boundedTo(screen()->availableSize()));
  setWindowState(size() == roomy ? Qt::WindowNoState : Qt::WindowMaximized);
  parts_ = std::make_unique<Parts>(*this, data_folder);
  setAcceptDrops(true);
  restoreGeometry(QSettings().value("geometry").toByteArray());
  restoreState(QSettings().value("layout").toByteArray());
  parts_->viewport->setFocus();
}

MainWindow::~MainWindow() {
  // The panels refer to the workspace, so they go before it.
  finish_typing();
  setFocus();
  delete centralWidget();
  qDeleteAll(parts_->docks);
}

void MainWindow::start(const std::vector<fs::path>& files) {
  if (!files.empty()) {
    parts_->files.open(files);
  }
  const auto show_sample = [this] {
    if (workspace().scene() == document::empty_scene() && parts_->files.storage().path().empty()) {
      const QString refusal = parts_->banners->message("file");
      parts_->files.open_template(gallery_folder() / "bottle.kscene");
      if (!refusal.isEmpty()) {
        parts_->banners->post("file", refusal);
      }
    }
  };
  if (parts_->files.import_job().running()) {
    connect(&parts_->files.import_job(), &workspace::Job::failed, this, show_sample, Qt::SingleShotConnection);
  } else {
    show_sample();
  }
  parts_->files.offer_recovery();
}

Workspace& MainWindow::workspace() { return parts_->workspace; }

bool MainWindow::idle() const {
  return !parts_->files.import_job().running() && !parts_->exports.job().running() && !parts_->variations->busy() &&
         !parts_->workspace.preview().busy() && (parts_->viewport->drawn() || parts_->workspace.playback().playing());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  finish_typing();
  const auto may_drop_export = [this] {
    return QMessageBox::question(this, tr("Export"), tr("An export is still running. Cancel it and quit?")) ==
           QMessageBox::Yes;
  };
  event->setAccepted(parts_->files.may_leave() && (!parts_->exports.job().running() || may_drop_export()));
  if (event->isAccepted()) {
    parts_->files.storage().abandon();
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
    event->acceptProposedAction();
  }
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event) {
  const Row* row = file_row_at(*this, event->position());
  parts_->drop_target->setVisible(row != nullptr);
  if (row != nullptr) {
    parts_->drop_target->setGeometry(QRect(row->mapTo(this, QPoint()), row->size()).adjusted(-4, -2, 0, 2));
    parts_->drop_target->raise();
  }
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/) { parts_->drop_target->hide(); }

void MainWindow::dropEvent(QDropEvent* event) {
  parts_->drop_target->hide();
  std::vector<fs::path> files;
  for (const QUrl& url : event->mimeData()->urls()) {
    if (url.isLocalFile()) {
      files.push_back(to_path(url.toLocalFile()));
    }
  }
  if (files.empty()) {
    return;
  }
  // A model may be dropped together with its textures.
  std::ranges::stable_partition(files, importer::is_model_file);
  if (const Row* row = file_row_at(*this, event->position())) {
    return parts_->files.use_file(workspace().selection(), row->parameter(), files[0]);
  }
  // This is deferred, so that the program that it came from is not kept waiting on a question.
  QTimer::singleShot(0, this, [this, files] { parts_->files.open_dropped(files); });
}

} // namespace kakera::ui
