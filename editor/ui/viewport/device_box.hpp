#pragma once

class QComboBox;

namespace kakera::ui {

class Viewport;

/// Makes the list of screens to preview on. It ends with one of the designer's own size, which is kept between runs.
QComboBox* make_device_box(Viewport& viewport);

} // namespace kakera::ui
