import { Handle, listOf, type Module } from './module.js';
import { readPose, writeView, type Pose, type Vec2, type Vec4, type View } from './values.js';

const layers = ['world', 'under_hud', 'over_hud'] as const;
const shadings = ['unlit', 'lit', 'glass'] as const;
const blends = ['opaque', 'alpha', 'additive'] as const;
const wraps = ['repeat', 'mirror', 'clamp'] as const;

/** Textures are indices into the preset's, or -1. */
export interface Material {
  shading: (typeof shadings)[number];
  blend: (typeof blends)[number];
  color: Vec4;
  emissive: Vec4;
  texture: number;
  normalTexture: number;
  metalRoughnessTexture: number;
  metallic: number;
  roughness: number;
  rim: number;
  alphaCutoff: number;
  doubleSided: boolean;
  crisp: boolean;
}

/** Its typed arrays are views of the module's memory. Use them before the next call into Kakera. */
export interface Draw {
  actor: number;
  /** 0 for an intact model, which the game draws itself, once for each pose. */
  meshId: number;
  layer: (typeof layers)[number];
  depthTest: boolean;
  depthWrite: boolean;
  wrap: (typeof wraps)[number];
  uvOffset: Vec2;
  /** By columns, from posed vertices to WebGL's clip space. */
  clipMatrix: number[];
  /** One for a mesh; for an intact model, as many as replace its own. */
  materials: Material[];
  /** 40 bytes each: position, normal and UV as floats, four bytes of colour, and the piece as 32 bits. */
  vertices: Uint8Array;
  indices: Uint32Array;
  /** This frame's stand-ins for the first vertices. */
  changed: Uint8Array;
  /** A first index and a count, for each run of triangles to draw. */
  ranges: Uint32Array;
  /** 3 rows of 4 for each piece. */
  poses: Float32Array;
  /** Empty, or the poses to light it by. */
  solidPoses: Float32Array;
  tints: Float32Array;
  clipTimes: Float32Array;
  clip: string;
}

export interface ActorState {
  actor: number;
  copy: number;
  visible: boolean;
  pose: Pose;
  screen: Vec2;
  overlayScale: number;
}

/** What one camera sees of an instance. */
export class Frame extends Handle {
  drawCount = 0;
  actorCount = 0;
  private flat = { at: 0, capacity: 0 };

  /** @internal */
  constructor(module: Module, instance: number) {
    super(module, module.result('kakera_frame_create', instance).whole(), 'kakera_frame_free');
  }

  update(view: View): void {
    const { output } = this.module;
    this.module.call('kakera_frame_update', [this.handle, writeView(this.module, view), output, output + 4]);
    [this.drawCount, this.actorCount] = new Uint32Array(this.module.buffer, output, 2);
  }

  draw(index: number): Draw {
    const f = this.module.struct(168, 'kakera_frame_draw', this.handle, index);
    const head = { actor: f.whole(), meshId: f.id(), layer: layers[f.whole()], depthTest: f.flag(), depthWrite: f.flag() };
    const look = { wrap: wraps[f.whole()], uvOffset: f.floats<Vec2>(2), clipMatrix: f.floats<number[]>(16) };
    const [materials, vertices, indices, changed, ranges, poses] = listOf(6, f.whole);
    const { buffer } = this.module;
    const perPiece = (count: number): Float32Array => {
      const at = f.whole();
      return new Float32Array(buffer, at, at === 0 ? 0 : count * poses);
    };
    return {
      ...head,
      ...look,
      vertices: new Uint8Array(buffer, f.whole(), 40 * vertices),
      indices: new Uint32Array(buffer, f.whole(), indices),
      changed: new Uint8Array(buffer, f.whole(), 40 * changed),
      ranges: new Uint32Array(buffer, f.whole(), 2 * ranges),
      poses: perPiece(12),
      solidPoses: perPiece(12),
      tints: perPiece(4),
      clipTimes: perPiece(1),
      clip: f.text(),
      materials: listOf(materials, (material) => this.material(index, material)),
    };
  }

  actor(index: number): ActorState {
    const f = this.module.struct(68, 'kakera_frame_actor', this.handle, index);
    const [actor, copy] = listOf(2, f.whole);
    return { actor, copy, visible: f.flag(), pose: readPose(f), screen: f.floats<Vec2>(2), overlayScale: f.float() };
  }

  /** One draw as triangles that need only texture x vertex colour: position, UV and colour, 9 floats a vertex. */
  flatten(index: number): Float32Array {
    const { module } = this;
    const values = [this.handle, index, this.flat.at, this.flat.capacity, module.output];
    const fitted = module.call('kakera_frame_flatten', values, 'short_buffer') === 'ok';
    const count = module.fields(module.output).whole();
    if (fitted) {
      return new Float32Array(module.buffer, this.flat.at, 9 * count);
    }
    const larger = { at: module.allocate(2 * 36 * count), capacity: 2 * count };
    module.free(this.flat.at);
    this.flat = larger;
    return this.flatten(index);
  }

  override free(): void {
    this.module.free(this.flat.at);
    this.flat = { at: 0, capacity: 0 };
    super.free();
  }

  private material(draw: number, index: number): Material {
    const f = this.module.struct(80, 'kakera_frame_material', this.handle, draw, index);
    return {
      shading: shadings[f.whole()],
      blend: blends[f.whole()],
      color: f.floats<Vec4>(4),
      emissive: f.floats<Vec4>(4),
      texture: f.whole(),
      normalTexture: f.whole(),
      metalRoughnessTexture: f.whole(),
      metallic: f.float(),
      roughness: f.float(),
      rim: f.float(),
      alphaCutoff: f.float(),
      doubleSided: f.flag(),
      crisp: f.flag(),
    };
  }
}
