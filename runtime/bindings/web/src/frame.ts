import { Handle, listOf, type Module } from './module.js';
import { sizeOf } from './structs.js';
import { writeView, type Pose, type Vec2, type Vec3, type Vec4, type View } from './values.js';

const layers = ['world', 'under_hud', 'over_hud'] as const;
const shadings = ['unlit', 'lit', 'glass'] as const;
const blends = ['opaque', 'alpha', 'additive'] as const;
const wraps = ['repeat', 'mirror', 'clamp'] as const;

/** A glTF material, as material.hpp describes it. Textures are indices into the preset's, or -1. */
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
  emissiveTexture: number;
  occlusionTexture: number;
  transmissionTexture: number;
  emissiveStrength: number;
  occlusionStrength: number;
  /** Above 0 the surface is refracting glass, and `blend` is 'alpha' only for hosts that cannot refract. */
  transmission: number;
  ior: number;
  thickness: number;
  attenuationColor: Vec4;
  attenuationDistance: number;
  /** Above 0 the surface is a particle, which fades out within this distance of what lies behind it. */
  softness: number;
}

/** Its typed arrays are views of the module's memory. Use them before the next call into Kakera. */
export interface Draw {
  actor: number;
  /** 0 for an intact model, which the game draws itself, once for each pose. */
  meshId: number;
  layer: (typeof layers)[number];
  /** On the HUD, above 0: perspective, from an eye this many pixels in front of the viewport's centre. */
  eyeDistance: number;
  depthTest: boolean;
  depthWrite: boolean;
  wrap: (typeof wraps)[number];
  uvOffset: Vec2;
  /** Add it to a lit surface's emission, and to an unlit one's colour. */
  glow: Vec4;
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

export interface Bounds {
  low: Vec3;
  high: Vec3;
}

/** What one camera sees of an instance. */
export class Frame extends Handle {
  drawCount = 0;
  actorCount = 0;
  private flat = { at: 0, capacity: 0 };

  /** @internal */
  constructor(module: Module, instance: number) {
    super(module, module.result('kakera_frame_create', instance), 'kakera_frame_free');
  }

  update(view: View): void {
    const { output } = this.module;
    this.module.call('kakera_frame_update', [this.handle, writeView(this.module, view), output, output + 4]);
    [this.drawCount, this.actorCount] = new Uint32Array(this.module.buffer, output, 2);
  }

  draw(index: number): Draw {
    const own = this.module.struct('kakera_draw', 'kakera_frame_draw', this.handle, index);
    const materials = listOf(own.material_count, (material) => this.material(index, material));
    const { buffer } = this.module;
    const perPiece = (at: number, count: number): Float32Array =>
      new Float32Array(buffer, at, at === 0 ? 0 : count * own.pose_count);
    return {
      actor: own.actor,
      meshId: own.mesh_id && own.mesh_id + this.module.meshIdBase,
      layer: layers[own.layer],
      eyeDistance: own.eye_distance,
      depthTest: own.depth_test !== 0,
      depthWrite: own.depth_write !== 0,
      wrap: wraps[own.wrap],
      uvOffset: own.uv_offset,
      glow: own.glow,
      clipMatrix: own.clip_matrix,
      vertices: new Uint8Array(buffer, own.vertices, sizeOf('kakera_vertex') * own.vertex_count),
      indices: new Uint32Array(buffer, own.indices, own.index_count),
      changed: new Uint8Array(buffer, own.changed, sizeOf('kakera_vertex') * own.changed_count),
      ranges: new Uint32Array(buffer, own.ranges, 2 * own.range_count),
      poses: perPiece(own.poses, 12),
      solidPoses: perPiece(own.solid_poses, 12),
      tints: perPiece(own.tints, 4),
      clipTimes: perPiece(own.clip_times, 1),
      clip: this.module.text(own.clip),
      materials,
    };
  }

  actor(index: number): ActorState {
    const own = this.module.struct('kakera_actor', 'kakera_frame_actor', this.handle, index);
    return {
      actor: own.actor,
      copy: own.copy,
      visible: own.visible !== 0,
      pose: { position: own.pose_position, rotation: own.pose_rotation, scale: own.pose_scale },
      screen: own.screen,
      overlayScale: own.overlay_scale,
    };
  }

  /** The box around all that it draws in the world layer, or null when it draws nothing there. */
  bounds(): Bounds | null {
    const { output } = this.module;
    this.module.call('kakera_frame_bounds', [this.handle, output, output + 12]);
    const [x, y, z, ...high] = new Float32Array(this.module.buffer, output, 6);
    return x > high[0] ? null : { low: [x, y, z], high: high as Vec3 };
  }

  /** One draw as triangles that need only texture x vertex colour: position, UV and colour, 9 floats a vertex. */
  flatten(index: number): Float32Array {
    const { module } = this;
    const values = [this.handle, index, this.flat.at, this.flat.capacity, module.output];
    const fitted = module.call('kakera_frame_flatten', values, 'short_buffer') === 'ok';
    const count = module.lastResult;
    if (fitted) {
      return new Float32Array(module.buffer, this.flat.at, (sizeOf('kakera_flat_vertex') / 4) * count);
    }
    const larger = { at: module.allocate(2 * sizeOf('kakera_flat_vertex') * count), capacity: 2 * count };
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
    const own = this.module.struct('kakera_material', 'kakera_frame_material', this.handle, draw, index);
    return {
      shading: shadings[own.shading],
      blend: blends[own.blend],
      color: own.color,
      emissive: own.emissive,
      texture: own.texture,
      normalTexture: own.normal_texture,
      metalRoughnessTexture: own.metal_roughness_texture,
      metallic: own.metallic,
      roughness: own.roughness,
      rim: own.rim,
      alphaCutoff: own.alpha_cutoff,
      doubleSided: own.double_sided !== 0,
      crisp: own.crisp !== 0,
      emissiveTexture: own.emissive_texture,
      occlusionTexture: own.occlusion_texture,
      transmissionTexture: own.transmission_texture,
      emissiveStrength: own.emissive_strength,
      occlusionStrength: own.occlusion_strength,
      transmission: own.transmission,
      ior: own.ior,
      thickness: own.thickness,
      attenuationColor: own.attenuation_color,
      attenuationDistance: own.attenuation_distance,
      softness: own.softness,
    };
  }
}
