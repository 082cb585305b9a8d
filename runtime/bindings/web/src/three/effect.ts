import * as THREE from 'three';
import type { Draw, Frame, Instance, KakeraEvent, Options, Preset, RayHit, SoundPlayer, Vec2, Vec3, View } from '../index.js';
import type { FeedbackMixer } from './feedback.js';
import { KakeraObject } from './object.js';
import type { Shaders } from './surface.js';
import { lensShiftOf, viewOf, type Camera } from './view.js';

/** What an effect needs of a WebGLRenderer or a WebGPURenderer. */
export interface Renderer {
  domElement: HTMLCanvasElement;
  getSize(into: THREE.Vector2): THREE.Vector2;
}

/** An anchor follows an element's centre, or pixels from the canvas's top left. A point follows an object or a place. */
export type Target = Element | THREE.Vector2 | THREE.Object3D | THREE.Vector3;

const size = new THREE.Vector2();
const position = new THREE.Vector3();
const rotation = new THREE.Quaternion();
const translation = new THREE.Matrix4();

/** One playing of a preset, in a scene. A point that is not bound is where this object is. */
export class KakeraEffect extends KakeraObject {
  readonly instance: Instance;
  readonly frame: Frame;
  /** These are the seconds since it began, on the game's clock and on the one that never slows. */
  time = 0;
  unscaledTime = 0;
  /** Pixels of the canvas to one pixel of the game's low-resolution target, if it has one. */
  pixelSize = 1;
  /** When it is set, the effect's shakes, hit-stops and pulses go to this mixer, which applies them. */
  feedback: FeedbackMixer | null = null;

  private readonly anchors = new Map<number, Element | THREE.Vector2>();
  private readonly points = new Map<number, THREE.Object3D | THREE.Vector3>();
  private readonly lastPlaces: Vec3[] = [];
  /** The runtime's cameras are centred. For one that is not, its pixels lie this far from the canvas's. */
  private shift: Vec2 = [0, 0];
  private viewport: Vec2 = [1, 1];
  private captured?: THREE.CanvasTexture;

  /** @internal */
  constructor(
    readonly preset: Preset,
    options: Options,
    shaders: Shaders | undefined,
    /** It is null unless the asset was loaded with `audio`. */
    readonly sounds: SoundPlayer | null,
    private readonly onRelease: (effect: KakeraEffect) => void,
  ) {
    super(shaders);
    this.instance = preset.play(options);
    this.frame = this.instance.makeFrame();
  }

  /** With a mixer, it waits for the pulse of the last arrival to die away. */
  get finished(): boolean {
    return this.instance.finished && !(this.feedback && this.instance.feedback().anchors.some(({ scale }) => scale > 1));
  }

  /** Throws when the preset has no anchor or point of that name that could follow it. */
  bind(name: string, target: Target): this {
    const onScreen = target instanceof Element || 'isVector2' in target;
    const names = onScreen ? this.preset.anchors : this.preset.points;
    const index = names.indexOf(name);
    if (index < 0) {
      throw new Error(`The preset has no ${onScreen ? 'anchor' : 'point'} "${name}". It has: ${names.join(', ') || 'none'}.`);
    }
    if (onScreen) {
      this.anchors.set(index, target);
    } else {
      this.points.set(index, target);
    }
    return this;
  }

  /** Plays on by `delta` seconds, shows that frame, and returns the events on the way, whose sounds it plays. */
  update(delta: number, camera: Camera, renderer: Renderer, unscaledDelta = this.feedback?.unscaledDelta ?? delta): KakeraEvent[] {
    const view = this.giveInputs(camera, renderer, delta);
    const events = this.instance.advance((this.time += delta), (this.unscaledTime += unscaledDelta));
    this.draw(view);
    this.sounds?.play(events);
    if (this.feedback && this.finished) {
      this.feedback.requests.delete(this);
    } else {
      this.feedback?.requests.set(this, { feedback: this.instance.feedback(), anchors: this.anchors });
    }
    return events;
  }

  /** Shows any moment, and sends no events. */
  seek(time: number, camera: Camera, renderer: Renderer): void {
    const view = this.giveInputs(camera, renderer, 0);
    this.instance.seek((this.time = this.unscaledTime = time));
    this.draw(view);
  }

  /** Strikes the models that break at hits, now. Its events come with the next update. */
  addHit(point: THREE.Vector3, direction: THREE.Vector3, radius = 0.3, strength = 1): void {
    this.instance.addHit({ time: this.time, position: point.toArray(), direction: direction.toArray(), radius, strength });
  }

  /** Where a ray, such as a Raycaster's, first meets what still stands. */
  castRay({ origin, direction }: THREE.Ray, maxDistance?: number): RayHit | null {
    return this.instance.castRay(origin.toArray(), direction.toArray(), maxDistance);
  }

  /** Goes back to before its start. Without a seed, it has the one that it was made with. */
  restart(seed?: number): void {
    this.instance.reset(seed);
    this.feedback?.requests.delete(this);
    this.time = this.unscaledTime = this.lastPlaces.length = 0;
    this.hide();
  }

  /** Gives the canvas's picture to the slots that want a capture of the screen. Call it straight after rendering. */
  capture({ domElement }: Renderer): void {
    const { width, height } = domElement;
    let canvas = this.captured?.image;
    if (!this.captured || canvas?.width !== width || canvas.height !== height) {
      this.captured?.dispose();
      canvas = Object.assign(document.createElement('canvas'), { width, height });
      this.captured = Object.assign(new THREE.CanvasTexture(canvas), { flipY: false });
    }
    canvas.getContext('2d')?.drawImage(domElement, 0, 0);
    const texture = Object.assign(this.captured, { needsUpdate: true });
    this.textures = this.textures.map((other, slot) => (this.preset.textures[slot].capture ? texture : other));
  }

  /**
   * Takes it out of the scene and back to its asset's pool. Its sounds ring out. It must not be used until `spawn` returns
   * it again.
   */
  release(): void {
    this.removeFromParent();
    this.restart();
    this.anchors.forEach((_, index) => this.instance.setAnchor(index, null));
    this.anchors.clear();
    this.points.clear();
    this.instance.setHit(null);
    this.feedback = null;
    this.onRelease(this);
  }

  override dispose(): void {
    super.dispose();
    this.captured?.dispose();
    this.sounds?.stop();
    this.feedback?.requests.delete(this);
    this.frame.free();
    this.instance.free();
  }

  protected override clipOf(draw: Draw, into: THREE.Matrix4): void {
    super.clipOf(draw, into);
    const [x, y] = this.shift;
    // The screen's own picture covers the canvas, wherever the camera's axis is.
    const isScreen = ({ name, capture }: Preset['textures'][number]): boolean => capture && name === this.preset.actors[draw.actor];
    if ((x !== 0 || y !== 0) && !this.preset.textures.some(isScreen)) {
      into.premultiply(translation.makeTranslation((2 * x) / this.viewport[0], (-2 * y) / this.viewport[1], 0));
    }
  }

  private draw(view: View): void {
    this.frame.update(view);
    this.show(this.frame);
  }

  private giveInputs(camera: Camera, renderer: Renderer, delta: number): View {
    this.viewport = renderer.getSize(size).toArray();
    const [x, y] = (this.shift = lensShiftOf(camera, ...this.viewport));
    const view = viewOf(camera, ...this.viewport);
    view.pixelSize = this.pixelSize;
    view.safeArea = [-x, -y, x, y];
    this.instance.setView(view);
    this.anchors.forEach((target, index) => {
      const [left, top] = target instanceof Element ? this.centerOf(target, renderer.domElement) : target.toArray();
      this.instance.setAnchor(index, [left - x, top - y]);
    });
    this.preset.points.forEach((_, index) => this.givePoint(index, this.points.get(index) ?? this, delta));
    return view;
  }

  private centerOf(element: Element, canvas: HTMLCanvasElement): Vec2 {
    const [box, frame] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
    return [
      ((box.left + box.width / 2 - frame.left) * this.viewport[0]) / frame.width,
      ((box.top + box.height / 2 - frame.top) * this.viewport[1]) / frame.height,
    ];
  }

  private givePoint(index: number, target: THREE.Object3D | THREE.Vector3, delta: number): void {
    const isObject = 'isObject3D' in target;
    const place = (isObject ? target.getWorldPosition(position) : target).toArray();
    const { x, y, z, w } = isObject ? target.getWorldQuaternion(rotation) : rotation.identity();
    const last = this.lastPlaces[index] ?? place;
    const velocity = place.map((now, axis) => (delta > 0 ? (now - last[axis]) / delta : 0)) as Vec3;
    this.lastPlaces[index] = place;
    this.instance.setPoint(index, { position: place, rotation: [x, y, z, w], velocity });
  }
}
