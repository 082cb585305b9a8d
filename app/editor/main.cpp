#include "bake/disk_cache.hpp"
#include "platform/program.hpp"
#include "render/renderer.hpp"
#include "ui/theme.hpp"
#include "ui/window/main_window.hpp"
#include "workspace/text.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

#include <iostream>

namespace {

/// Qt aborts when none of its platforms will start. That is no crash, so the program ends with advice instead.
void exit_without_platform(QtMsgType type, const QMessageLogContext& context, const QString& message) {
  std::cerr << qPrintable(qFormatLogMessage(type, context, message)) << '\n';
  if (type == QtFatalMsg) {
    std::cerr << "kakera-editor cannot open a window here. Without a display, use the kakera command.\n";
    std::_Exit(1);
  }
}

} // namespace

int main(int count, char** arguments) {
  using kakera::workspace::to_path;
  kakera::start_program(arguments[0]);
  kakera::render::prepare_graphics(true);
  const QtMessageHandler usual_handler = qInstallMessageHandler(exit_without_platform);
  const QApplication application(count, arguments);
  qInstallMessageHandler(usual_handler);
  // Wayland finds a window's icon by this name.
  QApplication::setDesktopFileName("kakera");
  QApplication::setOrganizationName("kakera");
  QApplication::setApplicationName("kakera-editor");
  QApplication::setApplicationVersion(KAKERA_VERSION);

  QCommandLineParser parser;
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("file", "A scene, a preset, a model or a picture.", "[file]");
  parser.process(application);
  std::vector<std::filesystem::path> files;
  std::ranges::transform(parser.positionalArguments(), std::back_inserter(files), to_path);

  const QString caches = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
  kakera::bake::set_disk_cache(kakera::bake::users_disk_cache(to_path(caches)));
  kakera::ui::theme::apply();
  kakera::ui::MainWindow window(to_path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)));
  window.show();
  window.start(files);
  return QApplication::exec();
}
