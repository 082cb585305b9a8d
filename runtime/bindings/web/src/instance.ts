import { Frame } from './frame.js';
import { Handle, listOf, type Module } from './module.js';
import { readMesh, Shards, type Mesh } from './shards.js';
import { readStruct, sizeOf, writeStruct, type Struct } from './structs.js';
import { writeConventions, writeView, type Conventions, type Pose, type Vec2, type Vec3, type Vec4, type View } from './values.js';

export interface Options extends Conventions {
  /** Without one, the designer's. */
  seed?: number;
  /** The viewport's width over its height. */
  aspect?: number;
  /** Leaves out flashes, and shakes of the screen and the camera. */
  reducedMotion?: boolean;
  /** By "actor.effect.parameter" or "actor.parameter", with values as in the preset's JSON. */
  overrides?: Record<string, unknown>;
  /** By actor, what it breaks into in place of its baked shards. */
  shards?: Record<string, Shards>;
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
  /** An arrival's part of the payout, a landing's speed, freed kilograms, or the designer's number. */
  value: number;
  position: Vec3;
  /** Its time is on the unscaled clock. */
  unscaled: boolean;
  name: string;
  actor: string;
  /** What to play now, as an index into the preset's sounds, or -1. */
  sound: number;
  /** They multiply its samples, and the rate at which they play. */
  volume: number;
  pitch: number;
  /** The sound cuts off whatever this instance still plays on that voice. */
  voice: number;
}

/** What the game should show at a HUD anchor. */
export interface AnchorFeedback {
  /** It swells as something arrives, and goes back to 1. */
  scale: number;
  /** How many copies have arrived so far, and the sum of their values. */
  arrivals: number;
  paid: number;
}

/** What the game should do to its own camera, clock and HUD. The runtime changes none of them. */
export interface Feedback {
  /** They move and turn the camera in its own axes. */
  cameraOffset: Vec3;
  cameraTurn: Vec4;
  /** These degrees are added to the field of view. */
  fovOffset: number;
  /** It multiplies the speed of the game's clock. The unscaled clock must run on. */
  timeScale: number;
  /** These are in the order of the preset's anchors. */
  anchors: AnchorFeedback[];
}

export interface Moment {
  time: number;
  /** Its time is on the unscaled clock. */
  unscaled: boolean;
}

/** A shard as it is launched, for the game's own physics. */
export interface Body {
  pose: Pose;
  /** It is 0 for a shard that still stands, or never moves. */
  mass: number;
  /** It comes loose this many seconds after the break. */
  delay: number;
  velocity: Vec3;
  spin: Vec3;
}

/** One blow to the models that break at hits, in the world. */
export interface TimedHit {
  time: number;
  position: Vec3;
  direction: Vec3;
  radius: number;
  /** 1 frees every shard whose centre is within the radius. Weaker hits add up. */
  strength: number;
}

export interface RayHit {
  actor: number;
  /** The copy times the number of shards, plus the shard. */
  body: number;
  position: Vec3;
  normal: Vec3;
  distance: number;
}

export interface ShardState {
  pose: Pose;
  loose: boolean;
}

function create(module: Module, preset: number, options: Options): number {
  return module.borrowing((copy) => {
    const changes = Object.entries(options.overrides ?? {});
    const overrides = copy(sizeOf('kakera_override') * changes.length);
    changes.forEach(([name, value], index) => {
      const texts = { name: copy(name), value: copy(JSON.stringify(value)) };
      writeStruct('kakera_override', module.data, overrides + sizeOf('kakera_override') * index, texts);
    });
    const supplied = Object.entries(options.shards ?? {});
    const shards = copy(sizeOf('kakera_supplied_shards') * supplied.length);
    supplied.forEach(([actor, { handle }], index) => {
      const entry = { actor: copy(actor), shards: handle };
      writeStruct('kakera_supplied_shards', module.data, shards + sizeOf('kakera_supplied_shards') * index, entry);
    });
    const conventions = writeConventions(module, options, copy(sizeOf('kakera_conventions')));
    const given = module.prepare('kakera_options', 'kakera_options_defaults', module.input, {
      has_seed: options.seed === undefined ? 0 : 1,
      seed: options.seed,
      aspect: options.aspect,
      reduced_motion: options.reducedMotion ? 1 : 0,
      override_count: changes.length,
      shards_count: supplied.length,
      conventions,
      overrides,
      shards,
    });
    return module.result('kakera_instance_create', preset, given);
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
    const { module } = this;
    if (point) {
      writeStruct('kakera_point', module.data, module.input, {
        position: point.position,
        rotation: point.rotation ?? [0, 0, 0, 1],
        velocity: point.velocity ?? [0, 0, 0],
        spin: point.spin ?? [0, 0, 0],
      });
    }
    module.call('kakera_instance_set_point', [this.handle, index, point ? module.input : 0]);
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

  /** Goes back to before the first move, without allocating. Its inputs hold, and it forgets its hits. */
  reset(seed?: number): void {
    const { module } = this;
    module.data.setUint32(module.input, seed ?? 0, true);
    module.call('kakera_instance_reset', [this.handle, seed === undefined ? 0 : module.input]);
  }

  /**
   * The moments, not yet passed, whose inputs a move to this time would keep for good, such as a break. To make a jump
   * equal playing, seek to the earliest with that moment's inputs, until none is left.
   */
  latches(time: number, unscaled = time): Moment[] {
    const moments = this.module.structs('kakera_moment', 'kakera_instance_latches', this.handle, time, unscaled);
    return moments.map((own) => ({ time: own.time, unscaled: own.unscaled !== 0 }));
  }

  /** The values for the time of the last move. */
  feedback(): Feedback {
    const { module } = this;
    const own = module.struct('kakera_feedback', 'kakera_instance_feedback', this.handle);
    const anchor = (index: number): AnchorFeedback =>
      readStruct('kakera_anchor_feedback', module.data, own.anchors + sizeOf('kakera_anchor_feedback') * index);
    return {
      cameraOffset: own.camera_offset,
      cameraTurn: own.camera_turn,
      fovOffset: own.fov_offset,
      timeScale: own.time_scale,
      anchors: listOf(own.anchor_count, anchor),
    };
  }

  /** Copies of all the meshes that it may draw, to upload before it plays. `id` is the meshId of draws. */
  meshes(): (Mesh & { id: number })[] {
    const { module } = this;
    return listOf(this.status().mesh_count, (index) => {
      const own = module.struct('kakera_mesh', 'kakera_instance_mesh', this.handle, index);
      return { id: own.id + module.meshIdBase, ...readMesh(module, own) };
    });
  }

  /** What an actor breaks into. Free it like any other handle. */
  shards(actor: number): Shards {
    return new Shards(this.module, this.module.result('kakera_instance_shards', this.handle, actor));
  }

  /** One for each shard of each copy, once a copy has broken. */
  bodies(actor: number): Body[] {
    return this.module.structs('kakera_body', 'kakera_instance_bodies', this.handle, actor).map((own) => ({
      pose: { position: own.pose_position, rotation: own.pose_rotation, scale: own.pose_scale },
      mass: own.mass,
      delay: own.delay,
      velocity: own.velocity,
      spin: own.spin,
    }));
  }

  /** Gives an actor with the motion "host" one pose for each of its bodies. */
  placeBodies(actor: number, poses: Pose[]): void {
    this.givePoses('kakera_instance_place_bodies', actor, poses);
  }

  /** One whose time has come acts at once. A hit that is refused throws, and changes nothing. */
  addHit({ time, position, direction, radius, strength }: TimedHit): void {
    const { module } = this;
    const size = sizeOf('kakera_hit');
    writeStruct('kakera_hit', module.data, module.input, { size, time, position, direction, radius, strength });
    module.call('kakera_instance_add_hit', [this.handle, module.input]);
  }

  /** A new instance with the same seed that is given these is in the same state at any time. */
  hits(): TimedHit[] {
    const hits = this.module.structs('kakera_hit', 'kakera_instance_hits', this.handle);
    return hits.map(({ time, position, direction, radius, strength }) => ({ time, position, direction, radius, strength }));
  }

  removeHitsAfter(time: number): void {
    this.module.call('kakera_instance_remove_hits_after', [this.handle, time]);
  }

  /** The nearest face of what still stands, of all models that break. */
  castRay(origin: Vec3, direction: Vec3, maxDistance = 1e9): RayHit | null {
    const at = this.given([...origin, ...direction]);
    const own = this.module.struct('kakera_ray_hit', 'kakera_instance_cast_ray', this.handle, at, at + 12, maxDistance);
    const { actor, body, position, normal, distance } = own;
    return own.found ? { actor, body, position, normal, distance } : null;
  }

  shardState(actor: number, body: number): ShardState {
    const own = this.module.struct('kakera_shard_state', 'kakera_instance_shard_state', this.handle, actor, body);
    return { pose: { position: own.pose_position, rotation: own.pose_rotation, scale: own.pose_scale }, loose: own.loose !== 0 };
  }

  /** The seconds into its clip that a rigged model is at, and so breaks at. */
  setClipTime(actor: number, seconds: number | null): void {
    const { module } = this;
    module.data.setFloat64(module.input, seconds ?? 0, true);
    module.call('kakera_instance_set_clip_time', [this.handle, actor, seconds === null ? 0 : module.input]);
  }

  /** The names of the bones that the actor's shards follow. */
  bones(actor: number): string[] {
    const { module } = this;
    module.call('kakera_instance_bones', [this.handle, actor, 0, 0, module.output], 'short_buffer');
    const count = module.lastResult;
    return module.borrowing((copy) => {
      const at = copy(4 * count);
      module.result('kakera_instance_bones', this.handle, actor, at, count);
      return listOf(count, (index) => module.text(module.data.getUint32(at + 4 * index, true)));
    });
  }

  /** For each of `bones`, its transform times the inverse of its rest, in the model's space. With none it follows its clip. */
  setBones(actor: number, poses: Pose[]): void {
    this.givePoses('kakera_instance_set_bones', actor, poses);
  }

  get finished(): boolean {
    return this.status().finished !== 0;
  }

  get duration(): number {
    return this.status().duration;
  }

  /** Refused options, missing anchors or points, unusable inputs. */
  get problems(): string[] {
    const { module } = this;
    return listOf(this.status().problem_count, (i) => module.text(module.result('kakera_instance_problem', this.handle, i)));
  }

  makeFrame(): Frame {
    return new Frame(this.module, this.handle);
  }

  private givePoses(name: string, actor: number, poses: Pose[]): void {
    const { module } = this;
    module.borrowing((copy) => {
      const at = copy(sizeOf('kakera_pose') * poses.length);
      poses.forEach(({ position, rotation, scale }, index) => {
        writeStruct('kakera_pose', module.data, at + sizeOf('kakera_pose') * index, { position, rotation, scale });
      });
      module.call(name, [this.handle, actor, at, poses.length]);
    });
  }

  private given(numbers: number[] | null): number {
    new Float32Array(this.module.buffer, this.module.input).set(numbers ?? []);
    return numbers ? this.module.input : 0;
  }

  private status(): Struct<'kakera_status'> {
    return this.module.struct('kakera_status', 'kakera_instance_status', this.handle);
  }

  private events(): KakeraEvent[] {
    return listOf(this.status().event_count, (index) => {
      const own = this.module.struct('kakera_event', 'kakera_instance_event', this.handle, index);
      const [name, actor] = [this.module.text(own.name), this.module.text(own.actor)];
      const { copy, time, value, position, sound, volume, pitch, voice } = own;
      return { copy, time, value, position, unscaled: own.unscaled !== 0, name, actor, sound, volume, pitch, voice };
    });
  }
}
