import * as THREE from 'three';
import type { Feedback, Kakera, Vec2 } from '../src/index.js';
import { loadEffect, renderOrders, type EffectAsset, type KakeraEffect } from '../src/three.js';
import type { Source } from './files.js';
import { FlatBackdrop } from './flat-backdrop.js';
import { Patch, Widget } from './hud.js';
import { StageInputs, type StageView } from './inputs.js';
import { coveredSize, PixelArt } from './pixel-art.js';
import { isFlat, readPreview, type Preview } from './preview.js';
import { Scenery } from './scenery.js';
import { asBackground, loadStageFiles, type StageFiles } from './stage-files.js';
import { measureTimeline, type Timeline, type Transition } from './timeline.js';

/** All that depends on the picture's size. */
interface Layout {
  inputs: StageInputs;
  effect: KakeraEffect;
  timeline: Timeline;
  captured: boolean;
}

/** What the stand-in game shows at a time. */
interface Moment {
  time: number;
  view: StageView;
  feedback: Feedback;
}

const pixelLayers = [
  ['world', renderOrders.world],
  ['underHud', renderOrders.under_hud - 1],
  ['overHud', renderOrders.over_hud - 1],
] as const;

const capturesStage = ({ actor }: Transition): boolean => (actor.capture ?? 'image') !== 'image';

/** A preset on the stage that it was made on. */
export class Show {
  readonly widgets: Widget[];
  private readonly scene = new THREE.Scene();
  private readonly camera: THREE.PerspectiveCamera | THREE.OrthographicCamera;
  private readonly hud = new THREE.Group();
  private readonly scenery: Scenery;
  /** It has one for each of `pixelLayers`, or none. */
  private readonly pixelArt: PixelArt[];
  private readonly flatBackdrop?: FlatBackdrop;
  private readonly hudPicture?: Patch;
  /** These are the pictures that shatter, by actor, to show before they do. */
  private readonly firstScenes: (THREE.Texture | undefined)[];
  private layout: Layout;

  private constructor(
    private readonly kakera: Kakera,
    private readonly asset: EffectAsset,
    readonly preview: Preview,
    private readonly files: StageFiles,
    viewport: Vec2,
  ) {
    const { stage } = preview;
    this.layout = this.layOut(viewport, viewport[0] / viewport[1]);
    this.camera = stage.ortho_height > 0 || isFlat(stage) ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera();
    this.scenery = new Scenery(stage, files.sky, this.layout.inputs.radius, files.props, files.panorama);
    this.pixelArt = stage.pixel_art ? pixelLayers.map(([, order]) => new PixelArt(stage, files.palette, order)) : [];
    this.flatBackdrop = isFlat(stage) && !files.backdrop ? new FlatBackdrop(stage) : undefined;
    this.hudPicture = files.hudPicture && new Patch(files.hudPicture);
    this.widgets = preview.anchors.map((anchor, index) => new Widget(anchor, files.icons[index]?.image as HTMLImageElement));
    this.firstScenes = preview.actors.map(({ name }) => {
      const picture = asset.textures[asset.preset.textures.findIndex((slot) => slot.capture && slot.name === name)];
      return picture ? asBackground(picture.clone()) : undefined;
    });
    const widgets = this.widgets.filter(({ anchor }) => !this.hudPicture || anchor.widget === 'counter');
    [this.hudPicture, ...widgets.map(({ patch }) => patch)].forEach((patch) => patch && this.hud.add(patch));
    this.scene.add(this.scenery, this.hud, ...this.pixelArt);
    this.scene.environment = files.environment;
    this.scene.environmentRotation.y = files.panorama ? THREE.MathUtils.degToRad(stage.environment_turn) : 0;
  }

  static async load(kakera: Kakera, { name, read }: Source, viewport: Vec2, audio?: AudioNode): Promise<Show> {
    const file = read(name);
    const asset = await loadEffect(name, { kakera, audio, read: (path) => (path === name ? file : read(path)) });
    try {
      const preview = readPreview(await (await file).text());
      return new Show(kakera, asset, preview, await loadStageFiles(preview, read), viewport);
    } catch (fault) {
      asset.dispose();
      throw fault;
    }
  }

  get duration(): number {
    return this.layout.timeline.duration;
  }

  get warnings(): string[] {
    const { preset } = this.asset;
    const unseen = this.preview.actors.filter(({ kind, enabled }, index) => kind === 'model' && enabled !== false && !preset.models[index]);
    return [
      ...preset.warnings,
      ...unseen.map(({ name }) => `The preset brings no intact model for "${name}". Export it again.`),
      ...this.files.warnings,
      ...this.layout.effect.instance.problems,
    ];
  }

  /** Plays it through unseen and compiles the shaders that it meets, so that the break does not stutter. */
  compile(renderer: THREE.WebGLRenderer): void {
    for (let step = 0; step <= 60 && this.pixelArt.length === 0; step++) {
      this.pose((this.duration * step) / 60);
    }
    renderer.compile(this.layout.effect, this.camera, this.scene);
  }

  render(renderer: THREE.WebGLRenderer, time: number): void {
    const viewport = renderer.getSize(new THREE.Vector2()).toArray();
    if (String(viewport) !== String(this.layout.inputs.viewport)) {
      this.layout.effect.release();
      // Each aspect leaves an effect in a pool, so those that a resize passes through are rounded.
      this.layout = this.layOut(viewport, Math.round((8 * viewport[0]) / viewport[1]) / 8);
    }
    renderer.toneMappingExposure = 2 ** this.preview.stage.exposure;
    const transition = this.layout.timeline.transitions.find(capturesStage);
    if (transition && !this.layout.captured) {
      const moment = this.pose(transition.start);
      this.hud.visible = transition.actor.capture === 'stage_and_hud';
      this.draw(renderer, moment);
      this.layout.effect.capture(renderer);
      this.layout.captured = true;
    }
    this.draw(renderer, this.pose(time));
  }

  /** Plays the sounds from one time up to, but not at, another. */
  playSounds(from: number, to: number): void {
    this.layout.effect.sounds?.play(this.layout.timeline.sounds.filter(({ time }) => time >= from && time < to));
  }

  stopSounds(): void {
    this.layout.effect.sounds?.stop();
  }

  dispose(): void {
    const { panorama, backdrop, hudPicture, nextScenes } = this.files;
    const pictures = [panorama, backdrop, hudPicture, ...nextScenes, ...this.firstScenes, this.flatBackdrop];
    [this.asset, this.scenery, ...this.pixelArt, this.hudPicture, ...this.widgets, ...pictures].forEach((each) => each?.dispose());
  }

  private layOut(viewport: Vec2, aspect: number): Layout {
    const effect = this.asset.spawn({
      aspect: aspect || 1 / 8,
      reducedMotion: matchMedia('(prefers-reduced-motion)').matches,
    });
    const inputs = new StageInputs(this.kakera, this.asset.preset, effect.instance, this.preview, viewport);
    this.scene.add(effect);
    return { inputs, effect, timeline: measureTimeline(effect, inputs, this.preview), captured: false };
  }

  private pose(time: number): Moment {
    const { inputs, effect, timeline } = this.layout;
    const { stage } = this.preview;
    const { view, feedback } = inputs.show(time);
    inputs.aim(this.camera, view);
    effect.lightBands = stage.pixel_art && stage.light_bands > 0 ? { count: stage.light_bands, toSun: this.scenery.toSun } : null;
    if (stage.pixel_art) {
      effect.flightZoom.fromArray(view.viewport).divide(new THREE.Vector2(...coveredSize(view.viewport, view.pixelSize)));
    }
    effect.frame.update(view);
    effect.show(effect.frame);
    this.scene.background = this.files.backdrop ?? this.flatBackdrop?.seenFrom(view) ?? null;
    this.hud.visible = this.scenery.props.visible = effect.world.visible = true;
    timeline.transitions.forEach((transition) => this.swapScenes(transition, time));
    this.scenery.surroundings.visible = this.scene.background === null;
    return { time, view, feedback };
  }

  /** Shows the scene that the game would be in: the captured one until the swap, and then the next. */
  private swapScenes(transition: Transition, time: number): void {
    const { index, shatter, start, swap } = transition;
    const inCaptured = time >= swap === (shatter.reverse === true);
    const picture = (inCaptured ? this.firstScenes : this.files.nextScenes)[index];
    if (picture && !(inCaptured && capturesStage(transition)) && !(shatter.behind === 'nothing' && time > start)) {
      this.scene.background = picture;
      this.hud.visible = this.scenery.props.visible = false;
      this.layout.effect.world.visible = !capturesStage(transition);
    }
  }

  private draw(renderer: THREE.WebGLRenderer, { time, view, feedback }: Moment): void {
    const { inputs, timeline } = this.layout;
    for (const widget of this.widgets) {
      const index = this.asset.preset.anchors.indexOf(widget.anchor.name);
      const pixel = inputs.anchorPixel(widget.anchor, time);
      widget.update(feedback.anchors[index], timeline.totals[index], pixel, inputs.viewport, inputs.hudScale);
    }
    if (this.pixelArt.length > 0) {
      this.renderPixelLayers(renderer, view);
    }
    renderer.render(this.scene, this.camera);
  }

  /** Renders the world and the flights small, and leaves their enlarged pictures visible in their place. */
  private renderPixelLayers(renderer: THREE.WebGLRenderer, view: StageView): void {
    const { effect } = this.layout;
    const { surroundings, props } = this.scenery;
    const [hudShown, worldShown] = [this.hud.visible, effect.world.visible];
    const hide = (...objects: THREE.Object3D[]): void => objects.forEach((object) => (object.visible = false));
    hide(this.hud, effect.underHud, effect.overHud, effect.sheets, ...this.pixelArt);
    const drawn = pixelLayers.flatMap(([name], index) => {
      if (name !== 'world' && !effect[name].children.some(({ visible }) => visible)) {
        return [];
      }
      effect[name].visible = name !== 'world' || worldShown;
      this.pixelArt[index].renderSmall(renderer, this.scene, this.camera, view.viewport, view.pixelSize, surroundings.visible);
      hide(effect[name], surroundings, props);
      return this.pixelArt[index];
    });
    [...drawn, effect.sheets].forEach((object) => (object.visible = true));
    this.hud.visible = hudShown;
  }
}
