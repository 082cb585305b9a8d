#include "ui/window/export_dialog.hpp"

#include "ui/fields/form_dialog.hpp"
#include "ui/theme.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>

namespace kakera::ui {
namespace {

using exporter::Format;
using exporter::Settings;

class ExportDialog : public FormDialog {
public:
  ExportDialog(QWidget& window, Format format, const Settings& settings, const std::vector<std::string>& clips)
      : FormDialog(&window, tr("Export")), is_png_(format == Format::Png) {
    if (is_png_) {
      add_framing(settings, clips);
    }
    const QSize size = settings.size.isValid() ? settings.size : QSize(128, 128);
    width_ = number("Frame width", Unit::Pixels, 1, 8192, size.width(), tr("The width of one frame."));
    height_ = number("Frame height", Unit::Pixels, 1, 8192, size.height(), tr("The height of one frame."));
    rate_ = number("Frame rate", Unit::FramesPerSecond, 1, format == Format::Gif ? exporter::fastest_gif : 240,
                   settings.frame_rate, tr("Frames a second."));
    supersample_ = list("Supersampling", {tr("Off"), "2 × 2", "3 × 3", "4 × 4"}, settings.supersample - 1,
                        tr("Draw each frame larger and reduce it, for finer edges and glints. It takes longer."));
    blur_ = list("Motion blur", {tr("Off"), tr("Half a frame (180°)"), tr("A whole frame (360°)")},
                 qRound(2 * settings.motion_blur), tr("How long the shutter is open. It takes eight times as long."));
    if (is_png_) {
      add_range_and_layout(settings);
      refresh();
    }
  }

  Settings settings() const {
    Settings chosen{.size = {whole(width_), whole(height_)},
                    .frame_rate = whole(rate_),
                    .supersample = supersample_->currentIndex() + 1,
                    .motion_blur = static_cast<float>(blur_->currentIndex()) / 2};
    if (!is_png_) {
      return chosen;
    }
    chosen.size = framing_->currentIndex() == FitFrame ? QSize() : chosen.size;
    chosen.directions = directions_->currentText().toInt();
    chosen.sequence = sequence_->isChecked();
    chosen.sheet = {.clips = ticked_clips(),
                    .fit = framing_->currentIndex() != StageCamera,
                    .trim = trim_->isChecked() && !chosen.sequence,
                    .padding = chosen.sequence ? 0 : whole(padding_),
                    .columns = chosen.sequence ? 0 : whole(columns_),
                    .start = start_->value(),
                    .end = end_->value() > 0 ? std::optional(end_->value()) : std::nullopt};
    return chosen;
  }

private:
  enum Framing { FitFrame, FitSize, StageCamera };

  static int whole(const NumberField* field) { return qRound(field->value()); }

  NumberField* number(const char* label, Unit unit, double low, double high, double value, const QString& help) {
    NumberField* field =
        make_number_field(label, unit, unit == Unit::Seconds ? Type::Number : Type::Whole, low, high, value);
    add_number(field, help);
    return field;
  }

  QComboBox* list(const char* label, const QStringList& items, int current, const QString& help) {
    auto* box = new QComboBox;
    box->setObjectName(label);
    box->addItems(items);
    box->setCurrentIndex(current);
    box->setToolTip(theme::tooltip({}, help));
    connect(box, &QComboBox::activated, this, &ExportDialog::refresh);
    form().addRow(label, box);
    return box;
  }

  QCheckBox* tick(const char* label, bool on, const QString& help) {
    auto* box = new QCheckBox(label);
    box->setObjectName(label);
    box->setChecked(on);
    box->setToolTip(theme::tooltip({}, help));
    connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);
    form().addRow(QString(), box);
    return box;
  }

  void add_framing(const Settings& settings, const std::vector<std::string>& clips) {
    framing_ =
        list("Framing", {tr("Fit the frame to the effect"), tr("Fit the effect to a size"), tr("The stage's camera")},
             settings.sheet.fit ? (settings.size.isValid() ? FitSize : FitFrame) : StageCamera,
             tr("A fitted sheet has no perspective and cuts no frame. Its atlas states its scale and pivot."));
    const QStringList ways{"1", "4", "8", "16"};
    directions_ = list("Directions", ways, static_cast<int>(ways.indexOf(QString::number(settings.directions))),
                       tr("Show the model turned this many ways, a row for each."));
    clips_ = new QListWidget;
    clips_->setObjectName("Clips");
    clips_->setToolTip(theme::tooltip(
        {}, tr("Each ticked clip plays on the spot, all at one scale. With none, the scene plays as it is.")));
    for (const std::string& clip : clips) {
      (new QListWidgetItem(QString::fromStdString(clip), clips_))
          ->setCheckState(std::ranges::count(settings.sheet.clips, clip) > 0 ? Qt::Checked : Qt::Unchecked);
      clips_->item(clips_->count() - 1)->setSizeHint({0, theme::row_height});
    }
    clips_->setFixedSize(200, std::min(clips_->count(), 4) * theme::row_height);
    connect(clips_, &QListWidget::itemChanged, this, &ExportDialog::refresh);
    form().addRow(tr("Clips"), clips_);
    form().setRowVisible(clips_, !clips.empty());
  }

  void add_range_and_layout(const Settings& settings) {
    const exporter::SheetOptions& sheet = settings.sheet;
    start_ = number("From", Unit::Seconds, 0, 3600, sheet.start, tr("The time of the first frame."));
    end_ = number("To (0 for the end)", Unit::Seconds, 0, 3600, sheet.end.value_or(0),
                  tr("The frames end before this time."));
    columns_ = number("Columns (0 for auto)", Unit::None, 0, 10000, sheet.columns,
                      tr("With 0, each direction has a row, or else the sheet is about square."));
    padding_ = number("Padding", Unit::Pixels, 0, 256, sheet.padding,
                      tr("Clear pixels around each frame, so that its neighbours do not bleed in."));
    trim_ = tick("Trim each frame", sheet.trim, tr("Crop each frame's clear border. The atlas says where it was."));
    sequence_ =
        tick("A file for each frame", settings.sequence, tr("Otherwise one sheet, with a JSON atlas beside it."));
    connect(rate_, &NumberField::edited, this, &ExportDialog::refresh);
    find_fault = [this] {
      return end_->value() > 0 && end_->value() <= start_->value() ? tr("To must be later than From.") : QString();
    };
  }

  std::vector<std::string> ticked_clips() const {
    std::vector<std::string> names;
    for (int row = 0; row < clips_->count(); ++row) {
      if (clips_->item(row)->checkState() == Qt::Checked) {
        names.push_back(clips_->item(row)->text().toStdString());
      }
    }
    return names;
  }

  /// Hides what does not apply.
  void refresh() {
    if (!is_png_) {
      return;
    }
    const bool always_fitted = directions_->currentIndex() > 0 || !ticked_clips().empty();
    if (always_fitted && framing_->currentIndex() == StageCamera) {
      framing_->setCurrentIndex(FitSize);
    }
    for (QWidget* field : {width_, height_}) {
      form().setRowVisible(field, framing_->currentIndex() != FitFrame);
    }
    for (QWidget* field : std::initializer_list<QWidget*>{columns_, padding_, trim_}) {
      form().setRowVisible(field, !sequence_->isChecked());
    }
    start_->set_frame_rate(whole(rate_));
    end_->set_frame_rate(whole(rate_));
  }

  bool is_png_;
  NumberField *width_ = nullptr, *height_ = nullptr, *rate_ = nullptr;
  QComboBox *supersample_ = nullptr, *blur_ = nullptr;
  // Only a PNG has these.
  QComboBox *framing_ = nullptr, *directions_ = nullptr;
  QListWidget* clips_ = nullptr;
  NumberField *start_ = nullptr, *end_ = nullptr, *columns_ = nullptr, *padding_ = nullptr;
  QCheckBox *trim_ = nullptr, *sequence_ = nullptr;
};

} // namespace

Settings usual_settings(Format format, const document::Scene& scene) {
  if (format != Format::Png) {
    return format == Format::Mp4 ? Settings{{1280, 720}, 30} : Settings{{480, 270}, 25};
  }
  const bool on_screen = scene.child(kinds::screen) != nullptr || scene.child(kinds::anchor) != nullptr;
  return {.size = on_screen ? QSize(320, 180) : QSize(), .frame_rate = 25, .sheet = {.fit = !on_screen}};
}

std::optional<Settings> ask_for_settings(QWidget& window, Format format, const Settings& settings,
                                         const std::vector<std::string>& clips) {
  ExportDialog dialog(window, format, settings, clips);
  return dialog.exec() == QDialog::Accepted ? std::optional(dialog.settings()) : std::nullopt;
}

} // namespace kakera::ui
