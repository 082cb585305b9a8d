import * as THREE from 'three';
import type { Feedback, Instance, Kakera, KakeraEvent, Moment, Preset, Vec2, Vec3, Vec4, View } from '../src/index.js';
import { GameClock, type Knot } from './game-clock.js';
import { isFlat, valueAt, type Anchor, type Preview } from './preview.js';

const corners = ['top_left', 'top', 'top_right', 'left', 'center', 'right', 'bottom_left', 'bottom', 'bottom_right'];
/** In a narrower picture the camera's view widens, so that a phone held upright still shows the action. */
const narrowestAspect = 1.1;
const beforeStart = -1;

export type StageView = Required<Omit<View, 'safeArea'>>;

/** The runtime counts in nanoseconds, and a sum of steps must not fall just short of a moment. */
const rounded = (seconds: number): number => Math.round(seconds * 1e9) / 1e9;

export function rotationOf(degrees: Vec3): THREE.Quaternion {
  const [pitch, yaw, roll] = degrees.map(THREE.MathUtils.degToRad);
  return new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw, roll, 'YXZ'));
}

function shaken(view: StageView, { cameraOffset, cameraTurn, fovOffset }: Feedback): StageView {
  const rotation = new THREE.Quaternion(...view.rotation);
  return {
    ...view,
    position: new THREE.Vector3(...cameraOffset).applyQuaternion(rotation).add(new THREE.Vector3(...view.position)).toArray(),
    rotation: rotation.multiply(new THREE.Quaternion(...cameraTurn)).toArray(),
    fovY: THREE.MathUtils.clamp(view.fovY + fovOffset, 1, 179),
  };
}

/** What a game would tell the effect: clocks, camera, floor, points and anchors. Each is a function of time. */
export class StageInputs {
  /** The radius of the action, in metres. */
  readonly radius: number;
  readonly hudScale: number;
  private readonly distance: number;
  private readonly clock = new GameClock();
  /** The instance was last moved to this time. */
  private playedTo = beforeStart;

  constructor(
    private readonly kakera: Kakera,
    private readonly preset: Preset,
    private readonly instance: Instance,
    private readonly preview: Preview,
    readonly viewport: Vec2,
  ) {
    const { stage, designSize } = preview;
    this.distance = new THREE.Vector3(...stage.camera_position).distanceTo(new THREE.Vector3(...stage.look_at));
    this.radius = Math.max(stage.ortho_height || 0.7 * this.distance, 1e-5);
    this.hudScale = Math.min(...viewport) / Math.min(...designSize);
    this.followTimeScale();
  }

  get lastKeyTime(): number {
    const { stage, anchors } = this.preview;
    const lists = [stage.camera_position_keys, stage.look_at_keys, ...stage.points.map((point) => point.position_keys)];
    return Math.max(...[...lists, ...anchors.map((anchor) => anchor.offset_keys)].map((keys) => keys?.at(-1)?.[0] ?? 0));
  }

  /** The timeline runs on while the stage's pause or a hit-stop holds game time. */
  timeOf(moment: Moment): number {
    return this.clock.timeOf(moment);
  }

  /** With feedback, the camera obeys it. */
  view(time: number, feedback?: Feedback): StageView {
    const { stage } = this.preview;
    const [width, height] = this.viewport;
    const widening = Math.max((narrowestAspect * height) / width, 1);
    const farthest = 60 * (this.radius + this.distance);
    const lens = {
      position: valueAt(stage.camera_position_keys, stage.camera_position, time),
      rotation: [0, 0, 0, 1] as Vec4,
      viewport: this.viewport,
      fovY: 2 * THREE.MathUtils.radToDeg(Math.atan(widening * Math.tan(THREE.MathUtils.degToRad(stage.fov_y / 2)))),
      orthoHeight: widening * stage.ortho_height,
      pixelSize: stage.pixel_art ? Math.max(Math.round(Math.min(width, height) / stage.pixel_rows), 1) : 1,
      nearest: stage.ortho_height > 0 ? -farthest : Math.max(0.02 * this.distance, 1e-6 * farthest),
      farthest,
    };
    const target = valueAt(stage.look_at_keys, stage.look_at, time);
    if (isFlat(stage)) {
      const distance = new THREE.Vector3(...lens.position).distanceTo(new THREE.Vector3(...target));
      const orthoHeight = ((stage.ortho_height || 4) * height) / (stage.pixel_rows * lens.pixelSize);
      Object.assign(lens, { position: [target[0], target[1], target[2] + distance], orthoHeight, nearest: -farthest });
    }
    const snapped = (view: View): StageView => ({ ...lens, ...(stage.pixel_art ? this.kakera.snapView(view) : view) });
    const still = snapped(this.kakera.lookAt(lens, target));
    return feedback ? snapped(shaken(still, feedback)) : still;
  }

  /** Makes a three.js camera see what a view does. */
  aim(camera: THREE.PerspectiveCamera | THREE.OrthographicCamera, view: StageView): void {
    const { position, rotation, fovY, orthoHeight, nearest, farthest } = view;
    const aspect = this.viewport[0] / this.viewport[1];
    const top = orthoHeight / 2;
    const lens = 'fov' in camera ? { fov: fovY, aspect } : { top, bottom: -top, right: top * aspect, left: -top * aspect };
    camera.position.fromArray(position);
    camera.quaternion.fromArray(rotation);
    Object.assign(camera, lens, { near: nearest, far: farthest }).updateProjectionMatrix();
  }

  anchorPixel({ corner, offset, offset_keys }: Anchor, time: number): Vec2 {
    const index = corners.indexOf(corner);
    const [right, down] = valueAt(offset_keys, [...offset, 0], time);
    return [
      ((index % 3) / 2) * this.viewport[0] + right * this.hudScale,
      (Math.floor(index / 3) / 2) * this.viewport[1] + down * this.hudScale,
    ];
  }

  /** Moves to a time so that a jump gives what playing would. Returns the events on the way. */
  playTo(time: number): KakeraEvent[] {
    // An instance takes both clocks to have run evenly since its last move, so it is shown each change of speed.
    if (time < this.playedTo) {
      this.rewind();
    }
    const changes = this.clock.knots.map((knot) => knot.time).filter((each) => each > this.playedTo && each < time);
    this.playedTo = time;
    return [...changes, time].flatMap((each) => this.moveTo(each));
  }

  /** Moves to a time, and returns what the game shows there. Flights follow the shaken camera. */
  show(time: number): { view: StageView; feedback: Feedback } {
    this.playTo(time);
    const feedback = this.instance.feedback();
    const view = this.view(time, feedback);
    this.instance.setView(view);
    this.instance.seek(this.clock.gameTime(time), time);
    return { view, feedback };
  }

  private rewind(): void {
    this.instance.reset();
    this.playedTo = beforeStart;
  }

  /** Plays it through as a game that obeys its time scale, in the editor's steps, to learn how the clocks run. */
  private followTimeScale(): void {
    const { instance, preview } = this;
    const { pause_start, pause_duration } = preview.stage;
    const pause = pause_duration > 0 ? [pause_start, rounded(pause_start + pause_duration)] : [];
    const stops = preview.actors.some(({ effects }) => effects.some(({ kind }) => kind === 'hit_stop'));
    const pauseEnd = pause[1] ?? 0;
    // A loop may ask for one stop after another, and so never let the game's clock reach the end.
    const latest = pauseEnd + (stops ? instance.duration + 60 : 0);
    for (let now: Knot = { time: 0, game: 0 }; now.time < latest; ) {
      this.give(now.time);
      instance.seek(now.game, now.time);
      const speed = now.time >= pause_start && now.time < pauseEnd ? 0 : instance.feedback().timeScale;
      if (speed === 1 && now.game >= instance.duration && now.time >= pauseEnd) {
        break;
      }
      const step = this.nextStep(now, speed, pause);
      now = { time: rounded(now.time + step), game: rounded(now.game + step * speed) };
      this.clock.extend(now, speed);
    }
    this.rewind();
  }

  /** A step ends at each edge of the pause and at each latch, since a hit-stop begins at one. */
  private nextStep({ time, game }: Knot, speed: number, pause: number[]): number {
    const longest = speed < 1 ? Math.max(0.002, time / 4000) : Math.max(0.01, this.instance.duration / 4000);
    const latches = this.instance.latches(game + longest * speed, time + longest).filter(({ unscaled }) => unscaled || speed > 0);
    const waits = latches.map((latch) => (latch.unscaled ? latch.time - time : (latch.time - game) / speed));
    return Math.max(Math.min(longest, ...waits, ...pause.filter((edge) => edge > time).map((edge) => edge - time)), 1e-6);
  }

  /** It stops at each latch, to give that moment's inputs. */
  private moveTo(time: number): KakeraEvent[] {
    const { instance, clock } = this;
    const events: KakeraEvent[] = [];
    for (;;) {
      const [latch] = instance.latches(clock.gameTime(time), time).sort((a, b) => this.timeOf(a) - this.timeOf(b));
      const now = latch ? this.timeOf(latch) : time;
      this.give(now);
      // The latch's own clock is set exactly, since rounding could leave it just short of the moment.
      instance.advance(latch && !latch.unscaled ? latch.time : clock.gameTime(now), now).forEach((event) => events.push(event));
      if (!latch) {
        return events;
      }
    }
  }

  private give(time: number): void {
    const { instance } = this;
    const { stage, anchors } = this.preview;
    instance.setView(this.view(time));
    instance.setFloor(stage.floor ? { position: [0, stage.floor_height, 0], normal: [0, 1, 0] } : null);
    this.preset.anchors.forEach((name, index) => {
      const anchor = anchors.find((each) => each.name === name);
      instance.setAnchor(index, anchor ? this.anchorPixel(anchor, time) : null);
    });
    this.preset.points.forEach((name, index) => {
      const point = stage.points.find((each) => each.name === name);
      const placeAt = (when: number): Vec3 => valueAt(point?.position_keys ?? [], point?.position ?? [0, 0, 0], when);
      const step = 1 / 256;
      const [position, earlier] = [placeAt(time), placeAt(time - step)];
      instance.setPoint(index, {
        position,
        rotation: rotationOf(point?.rotation ?? [0, 0, 0]).toArray(),
        velocity: position.map((now, axis) => (now - earlier[axis]) / step) as Vec3,
      });
    });
  }
}
