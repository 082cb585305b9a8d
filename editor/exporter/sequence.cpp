#include "exporter/frames.hpp"
#include "exporter/outputs.hpp"
#include "exporter/sprite_plan.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/path_lookup.hpp"

#include <charconv>

namespace kakera::exporter {
namespace {

namespace fs = std::filesystem;

/// Each frame holds its own number under this PNG text key, which tells it from other pictures of such a name.
constexpr const char* frame_key = "Kakera frame";

/// Returns the files that are named as the sequence's frames are, by their numbers.
std::map<int, fs::path> numbered_files(const fs::path& path) {
  std::map<int, fs::path> found;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(fs::absolute(path).parent_path(), unreadable)) {
    const std::string name = entry.path().stem().string();
    int index = -1;
    std::from_chars(name.data() + (name.rfind('-') + 1), name.data() + name.size(), index);
    if (index >= 0 && PathLookup::is_file(frame_file(path, index))) {
      found[index] = frame_file(path, index);
    }
  }
  return found;
}

/// Kakera 0.1 wrote no mark. Its frames are known by their unbroken numbers, and by encoding to the same bytes again.
bool is_exported_frame(const fs::path& file, int index, bool continues_sequence) {
  const std::string bytes = read_file(file);
  const QImage image = QImage::fromData(QByteArrayView(bytes), "PNG");
  if (const QString mark = image.text(frame_key); !mark.isEmpty()) {
    return mark == QString::number(index);
  }
  return continues_sequence && !image.isNull() && encode_png(image) == bytes;
}

} // namespace

void write_sequence(const Job& job, const bake::Baked& baked, FileTransaction& files,
                    std::vector<Diagnostic>& warnings) {
  if (const SheetOptions& sheet = job.settings.sheet; sheet.trim || sheet.padding > 0 || sheet.columns > 0) {
    throw Error(job.path.string() + ": Trim, padding and columns are for one sheet, and not for a sequence.");
  }
  files.check(frame_file(job.path, 0));
  const auto earlier = numbered_files(job.path);
  int count = 0;
  each_sprite_frame(job, plan_sprites(job, baked, warnings), warnings, [&](const RenderedFrame& frame) {
    QImage image = additive_to_alpha(frame.image);
    image.setText(frame_key, QString::number(frame.index));
    files.write(frame_file(job.path, frame.index), encode_png(image));
    ++count;
  });

  int position = 0;
  for (const auto& [index, file] : earlier) {
    const bool unbroken = index == position++;
    if (index >= count && is_exported_frame(file, index, unbroken)) {
      files.remove(file);
    } else if (index == count) {
      warnings.push_back({Severity::Warning, "",
                          file.string() + " is not a frame that Kakera wrote, so it is kept. Other programs will take "
                                          "it for the next frame."});
    }
  }
}

} // namespace kakera::exporter
