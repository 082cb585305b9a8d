#include "ui/window/gallery.hpp"

#include "document/templates.hpp"
#include "exporter/thumbnail.hpp"
#include "platform/error.hpp"
#include "platform/locations.hpp"

#include <QContextMenuEvent>
#include <QFileInfo>
#include <QMenu>
#include <QPainter>
#include <QPainterPath>
#include <QStyledItemDelegate>

namespace kakera::ui {
namespace {

constexpr int file_role = Qt::UserRole;
constexpr int strip_role = Qt::UserRole + 1;
constexpr int own_role = Qt::UserRole + 2;
constexpr QSize tile(114, 88);
constexpr int full_width = 2 * tile.width();
constexpr std::array first_templates{"glass-explode",  "screen-shatter", "ui-flight",
                                     "quantized-spin", "loot-burst",     "finishing-blow"};

class TileDelegate : public QStyledItemDelegate {
public:
  TileDelegate(QObject* parent, const int& frame) : QStyledItemDelegate(parent), frame_(frame) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver) && index.data(file_role).isValid();
    QRect text = option.rect.adjusted(5, 0, -3, 0);
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (index.data(strip_role).isValid()) {
      const auto strip = index.data(strip_role).value<QPixmap>();
      const QRect area(option.rect.topLeft() + QPoint(4, 3), QSize(107, 60));
      QPainterPath shape;
      shape.addRoundedRect(area, 5, 5);
      painter->setClipPath(shape);
      painter->fillRect(area, theme::raised);
      painter->drawPixmap(area, strip,
                          QRect({0, frame_ % exporter::thumbnail_frames * exporter::thumbnail_size.height()},
                                exporter::thumbnail_size));
      painter->setClipping(false);
      painter->strokePath(shape, QPen(hovered ? theme::accent : theme::line, hovered ? 2 : 1));
      text.setTop(area.bottom());
    }
    painter->setPen(hovered ? theme::accent : (index.data(file_role).isValid() ? theme::text : theme::faint));
    painter->drawText(text, Qt::AlignVCenter,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, text.width()));
    painter->restore();
  }

private:
  const int& frame_;
};

} // namespace

Gallery::Gallery(Workspace& workspace, const Open& open, std::function<void(const std::filesystem::path&)> remove)
    : workspace_(workspace), remove_(std::move(remove)) {
  setObjectName("gallery");
  setFlow(LeftToRight);
  setWrapping(true);
  setResizeMode(Adjust);
  setSelectionMode(NoSelection);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFocusPolicy(Qt::NoFocus);
  setMouseTracking(true);
  setMinimumWidth(full_width + 14);
  setItemDelegate(new TileDelegate(this, frame_));
  ticker_.setInterval(110);
  connect(&ticker_, &QTimer::timeout, this, [this] {
    ++frame_;
    viewport()->update();
  });
  connect(&workspace.playback(), &workspace::Playback::changed, this, &Gallery::update_ticker);
  connect(this, &QListWidget::itemClicked, this, [this, open](const QListWidgetItem* item) {
    if (item->data(file_role).isValid()) {
      QTimer::singleShot(0, this,
                         [open, file = to_path(item->data(file_role).toString()),
                          is_template = item->data(strip_role).isValid()] { open(file, is_template); });
    }
  });
}

/// The thumbnails rest with the playhead, so that a paused editor does no work.
void Gallery::update_ticker() {
  if (isVisible() && (workspace_.playback().playing() || underMouse())) {
    ticker_.start();
  } else {
    ticker_.stop();
  }
}

bool Gallery::event(QEvent* event) {
  const bool handled = QListWidget::event(event);
  if (const auto type = event->type();
      type == QEvent::Enter || type == QEvent::Leave || type == QEvent::Show || type == QEvent::Hide) {
    update_ticker();
  }
  return handled;
}

void Gallery::contextMenuEvent(QContextMenuEvent* event) {
  if (const QListWidgetItem* own = itemAt(event->pos()); own != nullptr && own->data(own_role).toBool()) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Remove from the Gallery"), this,
                    [this, file = to_path(own->data(file_role).toString())] { remove_(file); });
    menu->popup(event->globalPos());
  }
}

void Gallery::add_heading(const QString& text) { (new QListWidgetItem(text, this))->setSizeHint({full_width, 22}); }

void Gallery::add_template(const std::filesystem::path& file) {
  auto* item = new QListWidgetItem(path_text(file.stem()), this);
  item->setSizeHint(tile);
  item->setData(file_role, path_text(file));
  item->setData(strip_role, QPixmap(path_text(exporter::thumbnail_file(file))));
  try {
    const document::Scene scene = document::open_scene(file).scene;
    if (const std::string& title = get(scene, &RootSettings::title); !title.empty()) {
      item->setText(to_qt(title));
    }
    item->setToolTip(
        theme::tooltip(item->text(), to_qt(get(scene, &RootSettings::description)) + "\n" +
                                         tr("Click it, and then drop your own model or picture on the window.")));
  } catch (const Error& error) {
    item->setToolTip(theme::tooltip(item->text(), to_qt(error.what())));
  }
}

void Gallery::fill(const QStringList& recent_files, const std::filesystem::path& own_templates) {
  clear();
  if (!recent_files.isEmpty()) {
    add_heading(tr("Recent"));
  }
  for (const QString& file : recent_files.mid(0, 3)) {
    add_heading(QFileInfo(file).fileName());
    item(count() - 1)->setData(file_role, file);
    item(count() - 1)->setToolTip(theme::tooltip({}, file));
  }
  const std::vector<std::filesystem::path> own = document::templates_in(own_templates);
  if (!own.empty()) {
    add_heading(tr("My templates"));
  }
  for (const auto& file : own) {
    add_template(file);
    item(count() - 1)->setData(own_role, true);
  }
  if (count() > 0) {
    add_heading(tr("Templates"));
  }
  std::vector<std::filesystem::path> ours = document::templates_in(gallery_folder());
  std::ranges::stable_sort(ours, {},
                           [](const auto& file) { return std::ranges::find(first_templates, file.stem().string()); });
  for (const auto& file : ours) {
    add_template(file);
  }
}

} // namespace kakera::ui
