#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace kakera::workspace {

inline QString to_qt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }
inline QString path_text(const std::filesystem::path& path) { return QString::fromStdU16String(path.u16string()); }
inline std::filesystem::path to_path(const QString& text) { return text.toStdU16String(); }

} // namespace kakera::workspace
