#include "exporter/sprite_plan.hpp"

#include "authoring/messages.hpp"
#include "authoring/settings.hpp"
#include "document/common_fields.hpp"
#include "exporter/directions.hpp"
#include "exporter/outputs.hpp"
#include "exporter/sprite_fit.hpp"
#include "platform/error.hpp"
#include "stage/player.hpp"

namespace kakera::exporter {
namespace {

std::vector<importer::Clip> chosen_clips(const Job& job, const importer::Model& model) {
  const SheetOptions& options = job.settings.sheet;
  if (model.clips.empty() && (options.all_clips || !options.clips.empty())) {
    throw Error(job.source.string() + ": Its main model has no clips.");
  }
  if (options.all_clips) {
    return model.clips;
  }
  std::vector<importer::Clip> chosen;
  for (const std::string& name : options.clips) {
    const auto clip = std::ranges::find(model.clips, name, &importer::Clip::name);
    if (clip == model.clips.end()) {
      std::vector<std::string_view> names;
      std::ranges::transform(model.clips, std::back_inserter(names), &importer::Clip::name);
      throw Error(job.source.string() + ": Its main model has no clip " + in_quotes(name) + "." +
                  alternatives(name, names));
    }
    if (std::ranges::count(chosen, name, &importer::Clip::name) == 0) {
      chosen.push_back(*clip);
    }
  }
  return chosen;
}

FrameRange frames_of(const Job& job, const std::string& name, double duration, int rate) {
  const SheetOptions& options = job.settings.sheet;
  const double end = options.end.value_or(duration);
  if (options.start >= end && (options.start > 0 || options.end)) {
    throw Error(QString("%1: The time range holds no frame, since it starts at %2 s and %3 ends at %4 s.")
                    .arg(QString::fromStdString(job.path.string()), QString::number(options.start),
                         QString::fromStdString(options.end ? "it" : in_quotes(name)), QString::number(end))
                    .toStdString());
  }
  return frames_between(job, options.start, end, rate);
}

/// Returns each direction of each chosen clip. With none chosen, the model plays its own.
std::vector<Animation> turned_animations(const Job& job, const bake::PlayableScene& playable, int rate) {
  const std::size_t index = main_actor(playable.scene);
  const Node& actor = playable.scene.children[index];
  if (actor.kind != kinds::model || !playable.models[index]) {
    throw Error("Directions and clips need a scene whose main actor is a model.");
  }
  const std::vector<importer::Clip> clips = chosen_clips(job, *playable.models[index]);
  const int directions = job.settings.directions;
  const float speed = get(actor, &ModelSettings::clip_speed);
  std::vector<Animation> animations;
  for (std::size_t clip = 0; clip < std::max<std::size_t>(clips.size(), 1); ++clip) {
    for (int direction = 0; direction < directions; ++direction) {
      document::Scene scene = facing(playable.scene, direction, directions);
      std::string name = QString::number(360.0 * direction / directions).toStdString();
      if (!clips.empty()) {
        set(scene.children[index], &ModelSettings::clip, clips[clip].name);
        name = directions == 1 ? clips[clip].name : joined({clips[clip].name, "_", name});
      }
      bake::Baked baked = bake_in_full(job, scene);
      // A clip lasts exactly once, so that it loops.
      const bool is_loop = !clips.empty() && speed > 0 && actor.child(kinds::glass_explode) == nullptr;
      const double duration = is_loop ? clips[clip].duration / speed : stage::Player(baked.playable).duration();
      animations.push_back({name, std::move(baked), frames_of(job, name, duration, rate)});
    }
  }
  return animations;
}

} // namespace

SpritePlan plan_sprites(const Job& job, const bake::Baked& baked, std::vector<Diagnostic>& warnings) {
  const SheetOptions& options = job.settings.sheet;
  const int rate = job.settings.frame_rate > 0 ? job.settings.frame_rate : 24;
  const bool turned = job.settings.directions > 1 || options.all_clips || !options.clips.empty();
  SpritePlan plan{{frame_size(job, 216), rate, true}};
  if (turned) {
    plan.animations = turned_animations(job, *baked.playable, rate);
  } else {
    plan.animations = {{"effect", baked, frames_of(job, "effect", stage::Player(baked.playable).duration(), rate)}};
  }
  const QSize size = job.settings.size.isValid() || options.fit ? job.settings.size : QSize(96, 96);
  if ((turned || options.fit) && !fit_to_effect(job, size, plan)) {
    warnings.push_back({Severity::Warning, "",
                        "This effect plays on the screen or shows nothing in the world, so it was not fitted. Its "
                        "frames show the whole screen, which trimming crops."});
  }
  return plan;
}

QRect visible_area(const QImage& premultiplied) {
  const QImage image = premultiplied.convertToFormat(QImage::Format_ARGB32_Premultiplied);
  QRect area;
  for (int y = 0; y < image.height(); ++y) {
    const std::span row(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width());
    // Additive light has colour and no alpha.
    const auto shows = [](QRgb pixel) { return pixel != 0; };
    if (const auto first = std::ranges::find_if(row, shows); first != row.end()) {
      const auto after_last = std::find_if(row.rbegin(), row.rend(), shows).base();
      area |= QRect(static_cast<int>(first - row.begin()), y, static_cast<int>(after_last - first), 1);
    }
  }
  return area;
}

void each_sprite_frame(const Job& job, const SpritePlan& plan, std::vector<Diagnostic>& warnings,
                       const FrameSink& take) {
  const QRect inside = QRect({}, plan.format.size).adjusted(1, 1, -1, -1);
  int index = 0;
  int cut = 0;
  for (int number = 0; number < std::ssize(plan.animations); ++number) {
    const auto pass_on = [&](const RenderedFrame& frame) {
      const QRect area = visible_area(frame.image);
      cut += area.isEmpty() || inside.contains(area) ? 0 : 1;
      take({frame.image, index++, number, frame.count});
    };
    each_frame(job, plan.animations[number].baked, plan.format, pass_on, plan.animations[number].frames);
  }
  const bool fills_screen =
      document::enabled_effect(job.scene.children[main_actor(job.scene)], kinds::screen_shatter) != nullptr;
  if (cut > 0 && !fills_screen) {
    warnings.push_back(
        {Severity::Warning, "",
         joined(
             {"The effect reaches the edge in ", std::to_string(cut), " of ", std::to_string(index), " frames.",
              plan.scale || job.settings.sheet.fit ? "" : " Fit the frame to the effect (--fit) to keep it whole."})});
  }
}

} // namespace kakera::exporter
