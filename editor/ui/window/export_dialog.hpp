#pragma once

#include "exporter/export.hpp"

class QWidget;

namespace kakera::ui {

/// What the dialog offers the first time. A sheet is fitted to its effect, unless that plays on the screen.
exporter::Settings usual_settings(exporter::Format format, const document::Scene& scene);

/// Asks how to draw a sheet or a film, starting from `settings`. `clips` are those of the main model. Returns nothing
/// if the designer cancels.
std::optional<exporter::Settings> ask_for_settings(QWidget& window, exporter::Format format,
                                                   const exporter::Settings& settings,
                                                   const std::vector<std::string>& clips);

} // namespace kakera::ui
