import { Module } from './module.js';
import { Preset } from './preset.js';
import { quantize, type Hysteresis, type Quantization, type Quantized } from './quantize.js';
import { breakMesh, type Mesh, type PyramidOptions, type Shards } from './shards.js';
import { readStruct } from './structs.js';
import { conventionsFor, writeConventions, writeView } from './values.js';
import type { Conventions, Engine, Pose, Vec3, View } from './values.js';

export type { ActorState, Bounds, Draw, Frame, Material } from './frame.js';
export type { AnchorFeedback, Body, Feedback, Instance, KakeraEvent, Moment, Options, Point, RayHit, ShardState, TimedHit } from './instance.js';
export { KakeraError, type ErrorCode } from './module.js';
export type { Parameter, Preset, SoundSlot, TextureSlot } from './preset.js';
export type { Hysteresis, Quantization, Quantized } from './quantize.js';
export type { Mesh, PyramidOptions, Section, Shard, Shards } from './shards.js';
export { decodeSound, SoundPlayer } from './sounds.js';
export type { Conventions, Engine, Pose, Vec2, Vec3, Vec4, View } from './values.js';

export interface Version {
  major: number;
  minor: number;
  patch: number;
  /** The newest version of presets that it loads. */
  presetFormat: number;
}

export interface Kakera {
  /** Reads the bytes or the text of a .kfx.json file. Throws KakeraError. */
  load(preset: Uint8Array | string): Preset;
  /** The size of the module's memory. */
  readonly memoryBytes: number;
  readonly version: Version;
  conventionsFor(engine: Engine): Required<Conventions>;
  /** Breaks any mesh into closed pyramids, quickly enough to do in a game. It needs kakera-full.wasm. */
  breakMesh(mesh: Mesh, options?: PyramidOptions): Shards;
  /** Rounds the pose of an object that the game moves itself. */
  quantize(pose: Pose, steps: Quantization, view: View, hysteresis?: Hysteresis, conventions?: Conventions): Quantized;
  /** Returns the view with its camera turned, upright, toward a place in Kakera's own axes. */
  lookAt(view: View, target: Vec3): View;
  /** Returns the view with its camera moved onto the grid of its pixels. */
  snapView(view: View, conventions?: Conventions): View;
}

async function fetchModule(): Promise<ArrayBuffer> {
  const address = new URL('kakera.wasm', import.meta.url);
  const response = await fetch(address).catch((fault: unknown) => String(fault));
  if (typeof response === 'string' || !response.ok) {
    const cause = typeof response === 'string' ? response : `HTTP ${response.status}`;
    throw new Error(`Kakera's runtime could not be fetched from ${address.href} (${cause}).`);
  }
  return response.arrayBuffer();
}

/** Without the bytes of kakera.wasm, it is fetched from beside this file. */
export async function startKakera(wasm?: BufferSource): Promise<Kakera> {
  const bytes = wasm ?? (await fetchModule());
  // The C library asks for an environment and for standard error, and needs neither.
  const nothing = new Proxy({}, { get: () => (): number => 0 });
  const { instance } = await WebAssembly.instantiate(bytes, { env: nothing, wasi_snapshot_preview1: nothing }).catch(
    (cause: unknown) => {
      throw new Error(`kakera.wasm is not Kakera's runtime, or is damaged (${String(cause)}).`, { cause });
    },
  );
  const module = new Module(instance);
  const { major, minor, patch, preset_format } = module.struct('kakera_version', 'kakera_get_version');
  const changed = (view: View, name: string, argument: number): View => {
    module.call(name, [writeView(module, view), argument]);
    const { position, rotation } = readStruct('kakera_view', module.data, module.input);
    return { ...view, position, rotation };
  };
  return {
    load: (preset) => new Preset(module, typeof preset === 'string' ? new TextEncoder().encode(preset) : preset),
    get memoryBytes(): number {
      return module.buffer.byteLength;
    },
    version: { major, minor, patch, presetFormat: preset_format },
    conventionsFor: (engine) => conventionsFor(module, engine),
    breakMesh: (mesh, options = {}) => breakMesh(module, mesh, options),
    quantize: (pose, steps, view, hysteresis, conventions = {}) => quantize(module, pose, steps, view, hysteresis, conventions),
    lookAt(view, target): View {
      new Float32Array(module.buffer, module.output).set(target);
      return changed(view, 'kakera_view_look_at', module.output);
    },
    snapView: (view, conventions = {}) => changed(view, 'kakera_view_snap', writeConventions(module, conventions, module.output)),
  };
}
