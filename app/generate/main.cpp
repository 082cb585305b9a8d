// Makes the files of this repository that derive from the code. Run it in the repository's root.
#include <QGuiApplication>
#include <authoring/nodes.hpp>
#include <authoring/writer.hpp>
#include <iostream>

#include "document/scene_file.hpp"
#include "document/templates.hpp"
#include "exporter/thumbnail.hpp"
#include "importer/hdr.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "reference.hpp"
#include "render/palettes.hpp"
#include "render/renderer.hpp"
#include "render/skies.hpp"

#include <QImage>

namespace kakera {
namespace {

namespace fs = std::filesystem;

void write_thumbnails(int count, char** arguments) {
  render::prepare_graphics(false);
  const QGuiApplication application(count, arguments);
  render::Renderer renderer;
  importer::Library library;
  bake::Baker baker(library);
  FileTransaction files;
  for (const fs::path& path : document::templates_in("presets")) {
    const auto render = [&](const stage::FramePacket& packet) { return renderer.render(packet); };
    exporter::write_thumbnail({document::open_scene(path).scene, path, path, {}, baker, render}, files);
  }
  files.commit();
}

/// Lists the colours of each pixel-art palette, by its name.
std::string palettes_json() {
  const auto names = split(parameter_of(&document::StageSettings::palette).choices, '|');
  std::string json = "{\"none\": []";
  for (std::size_t index = 1; index < names.size(); ++index) {
    const QImage colors = render::palette_picture(static_cast<stage::Palette>(index));
    json += ",\n \"" + std::string(names[index]) + "\": [";
    for (int x = 0; x < colors.width(); ++x) {
      json += (x == 0 ? "" : ", ") + authoring::value_text(colors.pixelColor(x, 0).name().toStdString());
    }
    json += "]";
  }
  return json + "}\n";
}

/// Writes what another renderer needs to light a stage as the editor does.
void write_skies(const fs::path& folder) {
  constexpr int width = 512;
  constexpr int height = width / 2;
  const auto names = split(parameter_of(&document::StageSettings::sky).choices, '|');
  FileTransaction files;
  files.create_folder(folder);
  std::string json;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto sky = static_cast<stage::Sky>(index);
    std::vector<float> radiance;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const vec3 light =
            render::radiance_of(sky, render::panorama_direction((vec2(x, y) + 0.5F) / vec2(width, height)));
        radiance.insert(radiance.end(), {light.r, light.g, light.b});
      }
    }
    const std::string name(names[index]);
    files.write(folder / (name + ".hdr"), importer::encode_hdr(width, height, radiance));
    const render::SkyColors& colors = render::colors_of(sky);
    json += (index == 0 ? "{\"" : ",\n \"") + name +
            "\": {\"sun_irradiance\": " + authoring::value_text(colors.sun * pi) +
            ", \"floor\": " + authoring::value_text(colors.floor) +
            ", \"zenith\": " + authoring::value_text(colors.zenith) +
            ", \"horizon\": " + authoring::value_text(colors.horizon) + "}";
  }
  files.write(folder / "skies.json", json + "}\n");
  files.write(folder / "palettes.json", palettes_json());
  files.commit();
}

} // namespace
} // namespace kakera

int main(int count, char** arguments) try {
  const std::string_view what = count >= 2 ? arguments[1] : "";
  if (what == "skies" && count == 3) {
    kakera::write_skies(arguments[2]);
  } else if (what == "thumbnails") {
    kakera::write_thumbnails(1, arguments);
  } else if (what == "reference" || what == "check") {
    kakera::write_reference(what == "check");
  } else {
    std::cerr << "Usage: kakera-generate reference | check | thumbnails | skies FOLDER\n";
    return 2;
  }
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
