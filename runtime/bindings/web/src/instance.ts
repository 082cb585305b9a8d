import { Frame } from './frame.js';
import { Handle, listOf, type Module } from './module.js';
import { writeView, type Vec2, type Vec3, type Vec4, type View } from './values.js';

export interface Options {
  /** Without one, the designer's. */
  seed?: number;
  /** The viewport's width over its height. */
  aspect?: number;
  /** Leaves out flashes and shakes. */
  reducedMotion?: boolean;
  /** By "actor.effect.parameter" or "actor.parameter", with values as in the preset's JSON. */
  overrides?: Record<string, unknown>;
  /** V counts from a picture's bottom. */
  flipV?: boolean;
  /** Colours come as linear light, not sRGB. */
  linearColor?: boolean;
}

export interface Point {
  position: Vec3;
  rotation?: Vec4;
  velocity?: Vec3;
  /** Axis times degrees a second. */
  spin?: Vec3;
}

export interface KakeraEvent {
  copy: number;
  time: number;
  /** An arrival's share of the payout, a landing's speed, or the designer's number. */
  value: number;
  position: Vec3;
  /** Its time is on the unscaled clock. */
  unscaled: boolean;
  name: string;
  actor: string;
}

function create(module: Module, preset: number, options: Options): number {
  return module.borrowing((copy) => {
    const texts = Object.entries(options.overrides ?? {}).flatMap(([name, value]) => [name, JSON.stringify(value)]);
    const overrides = copy(new Uint8Array(Uint32Array.from(texts, (text) => copy(text)).buffer));
    const conventions = copy(24);
    module.fields(conventions).putWholes(24, 0).putFloats(1).putWholes(0, !!options.flipV, !!options.linearColor);
    module
      .fields(module.input)
      .putWholes(44, options.seed !== undefined, options.seed ?? 0)
      .putFloats(options.aspect ?? 16 / 9)
      .putWholes(!!options.reducedMotion, texts.length / 2, 0, 0, conventions, overrides, 0);
    return module.result('kakera_instance_create', preset, module.input).whole();
  });
}

/** One playing of a preset. Inputs hold until they are set again, and null takes one away. */
export class Instance extends Handle {
  /** @internal */
  constructor(module: Module, preset: number, options: Options) {
    super(module, create(module, preset, options), 'kakera_instance_free');
  }

  /** The camera that the HUD belongs to. */
  setView(view: View): void {
    this.module.call('kakera_instance_set_view', [this.handle, writeView(this.module, view)]);
  }

  setAnchor(index: number, pixel: Vec2 | null): void {
    this.module.call('kakera_instance_set_anchor', [this.handle, index, this.given(pixel)]);
  }

  setPoint(index: number, point: Point | null): void {
    const still = [0, 0, 0];
    const numbers = point && [point.position, point.rotation ?? [0, 0, 0, 1], point.velocity ?? still, point.spin ?? still];
    this.module.call('kakera_instance_set_point', [this.handle, index, this.given(numbers && numbers.flat())]);
  }

  setHit(hit: { position: Vec3; direction: Vec3; strength?: number } | null): void {
    const at = this.given(hit && [...hit.position, ...hit.direction]);
    this.module.call('kakera_instance_set_hit', [this.handle, at, at + 12, hit?.strength ?? 1]);
  }

  setFloor(floor: { position: Vec3; normal: Vec3 } | null): void {
    const at = this.given(floor && [...floor.position, ...floor.normal]);
    this.module.call('kakera_instance_set_floor', [this.handle, at, at + 12]);
  }

  /** Moves to a time, and returns the events since the last one. */
  advance(time: number, unscaled = time): KakeraEvent[] {
    this.module.call('kakera_instance_advance', [this.handle, time, unscaled]);
    return this.events();
  }

  seek(time: number, unscaled = time): void {
    this.module.call('kakera_instance_seek', [this.handle, time, unscaled]);
  }

  /** Advances to the end, so that every event still due is returned. */
  skip(): KakeraEvent[] {
    this.module.call('kakera_instance_skip', [this.handle]);
    return this.events();
  }

  get finished(): boolean {
    return this.status().finished;
  }

  get duration(): number {
    return this.status().duration;
  }

  /** Refused options, missing anchors or points, unusable inputs. */
  get problems(): string[] {
    return listOf(this.status().problems, (i) => this.module.result('kakera_instance_problem', this.handle, i).text());
  }

  makeFrame(): Frame {
    return new Frame(this.module, this.handle);
  }

  private given(numbers: number[] | null): number {
    this.module.fields(this.module.input).putFloats(...(numbers ?? []));
    return numbers ? this.module.input : 0;
  }

  private status(): { finished: boolean; duration: number; events: number; problems: number } {
    const f = this.module.struct(24, 'kakera_instance_status', this.handle);
    return { finished: f.flag(), duration: f.double(), events: f.whole(), problems: f.whole() };
  }

  private events(): KakeraEvent[] {
    return listOf(this.status().events, (index) => {
      const f = this.module.struct(48, 'kakera_instance_event', this.handle, index);
      const moment = { copy: f.whole(), time: f.double(), value: f.double(), position: f.floats<Vec3>(3) };
      return { ...moment, unscaled: f.flag(), name: f.text(), actor: f.text() };
    });
  }
}
