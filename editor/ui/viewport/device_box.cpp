#include "ui/viewport/device_box.hpp"

#include "ui/fields/form_dialog.hpp"
#include "ui/viewport/viewport.hpp"

#include <QComboBox>
#include <QSettings>

namespace kakera::ui {
namespace {

constexpr const char* size_key = "own screen";

class DeviceBox : public QComboBox {
public:
  explicit DeviceBox(Viewport& viewport) : viewport_(viewport) {
    setObjectName("device");
    setToolTip(tr("The shape of the game's screen"));
    setFocusPolicy(Qt::NoFocus);
    setSizeAdjustPolicy(AdjustToContents);
    fill();
    connect(this, &QComboBox::activated, this, &DeviceBox::choose);
  }

private:
  void fill() {
    devices_ = {
        {"16:9", 16.0F / 9}, {"4:3", 4.0F / 3}, {"21:9", 21.0F / 9}, {tr("Phone"), 9 / 19.5F, {0, 0.06F, 0, 0.04F}}};
    if (!own_.isEmpty()) {
      devices_.push_back({QString("%1 × %2").arg(own_.width()).arg(own_.height()),
                          static_cast<float>(own_.width()) / static_cast<float>(own_.height())});
    }
    clear();
    addItem(tr("Stage's screen"));
    for (const Device& device : devices_) {
      addItem(device.name);
    }
    addItems({tr("Side by side"), tr("Custom…")});
  }

  bool ask_for_size() {
    FormDialog dialog(window(), tr("Custom Screen"));
    const QSize size = own_.isEmpty() ? QSize(1280, 800) : own_;
    NumberField* wide = make_number_field("Width", Unit::Pixels, Type::Whole, 16, 16384, size.width());
    NumberField* tall = make_number_field("Height", Unit::Pixels, Type::Whole, 16, 16384, size.height());
    dialog.add_number(wide, tr("The width of the game's screen."));
    dialog.add_number(tall, tr("The height of the game's screen."));
    if (dialog.exec() != QDialog::Accepted) {
      return false;
    }
    own_ = QSizeF(wide->value(), tall->value()).toSize();
    QSettings().setValue(size_key, own_);
    fill();
    return true;
  }

  void choose(int index) {
    if (index == count() - 1) {
      index = ask_for_size() ? static_cast<int>(devices_.size()) : chosen_;
    }
    setCurrentIndex(chosen_ = index);
    viewport_.change_options([&](ViewOptions& options) {
      options.devices =
          index > std::ssize(devices_) ? devices_ : std::vector{index == 0 ? Device() : devices_[index - 1]};
    });
  }

  Viewport& viewport_;
  QSize own_ = QSettings().value(size_key).toSize();
  std::vector<Device> devices_;
  int chosen_ = 0;
};

} // namespace

QComboBox* make_device_box(Viewport& viewport) { return new DeviceBox(viewport); }

} // namespace kakera::ui
