// A draw's material as one of three.js's own. What the shaders add to it is in glsl.ts and nodes.ts.
import * as THREE from 'three';
import type { Draw, Material } from '../index.js';
import { isRendered, sampled } from './pictures.js';

/** Steps of shading for pixel art, in place of the scene's lights. */
export interface LightBands {
  count: number;
  /** It has length 1. */
  toSun: THREE.Vector3;
}

/** What decides a surface's shader. */
export interface Variant {
  /** A particle is dust, and rim glass is the cheap kind. */
  look: 'unlit' | 'lit' | 'banded' | 'particle' | 'rim_glass' | 'refracting';
  blend: Material['blend'];
  onHud: boolean;
  /** It is lit by other poses than it is drawn with. */
  hasSolidPoses: boolean;
  cutout: boolean;
  doubleSided: boolean;
}

export interface Uniforms {
  kakeraPieces: { value: THREE.Texture };
  /** These are the first texels of its poses, its solid poses and its tints. */
  kakeraFirst: { value: THREE.Vector3 };
  /** It holds the offset of the UVs, the rim of glass, and the number of light bands. */
  kakeraValues: { value: THREE.Vector4 };
  kakeraToSun: { value: THREE.Vector3 };
  /** The draw's glow is in sRGB. */
  kakeraGlow: { value: THREE.Vector3 };
  /** On the HUD, this takes pixels to WebGL's clip space. */
  kakeraClip: { value: THREE.Matrix4 };
}

export interface Maps {
  base?: THREE.Texture;
  normal?: THREE.Texture;
  metalRoughness?: THREE.Texture;
  emissive?: THREE.Texture;
  occlusion?: THREE.Texture;
  transmission?: THREE.Texture;
}

/** The node materials of WebGPURenderer have the same fields. */
export type StockMaterial = THREE.MeshBasicMaterial | THREE.MeshStandardMaterial;

export interface Materials {
  color: StockMaterial;
  depth?: THREE.Material;
  distance?: THREE.Material;
}

/** Makes materials for one kind of renderer. */
export interface Shaders {
  makeMaterials(variant: Variant, maps: Maps, uniforms: Uniforms): Materials;
  /** It writes the farthest depth at a geometry's X and Y, which are in clip space. */
  makeFarPlane(): THREE.Material;
}

/** Glass stops this much of the light. The shadow is dithered, and the light's own filter smooths it. */
export const glassShadow = 0.3;
/** The darkest and the brightest band multiply an sRGB colour by these. */
export const bandShades = { dark: [0.5, 0.46, 0.64], bright: 1.08 } as const;

export const isGlass = ({ look }: Variant): boolean => look === 'rim_glass' || look === 'refracting';

const blendings = { opaque: THREE.NoBlending, alpha: THREE.NormalBlending, additive: THREE.AdditiveBlending };

function lookOf(material: Material, onHud: boolean, banded: boolean): Variant['look'] {
  if (material.shading === 'unlit') {
    return 'unlit';
  }
  // three.js draws what refracts before what blends, which is too early for the HUD.
  if (material.shading === 'glass' || (material.transmission > 0 && onHud)) {
    return 'rim_glass';
  }
  if (material.transmission > 0) {
    return 'refracting';
  }
  return banded ? 'banded' : material.softness > 0 ? 'particle' : 'lit';
}

/** One draw, or one surface of an intact model, with the pictures that its material's indices point into. */
export interface SurfaceSource {
  draw: Draw;
  material: Material;
  textures: readonly (THREE.Texture | null)[];
  wrap: Draw['wrap'];
  depthWrite: boolean;
}

export class Surface {
  readonly materials: Materials;
  readonly uniforms: Uniforms;

  constructor(
    shaders: Shaders,
    private readonly variant: Variant,
    private readonly maps: Maps,
    pieces: THREE.Texture,
  ) {
    this.uniforms = {
      kakeraPieces: { value: pieces },
      kakeraFirst: { value: new THREE.Vector3() },
      kakeraValues: { value: new THREE.Vector4() },
      kakeraToSun: { value: new THREE.Vector3() },
      kakeraGlow: { value: new THREE.Vector3() },
      kakeraClip: { value: new THREE.Matrix4() },
    };
    this.materials = shaders.makeMaterials(variant, maps, this.uniforms);
    const { look, blend, onHud, doubleSided } = variant;
    Object.assign(this.materials.color, {
      // Only transparent objects are drawn after all of the game's own, as the HUD must be.
      transparent: blend !== 'opaque' || onHud,
      blending: blend === 'opaque' && !onHud ? THREE.NormalBlending : blendings[blend],
      side: doubleSided ? THREE.DoubleSide : THREE.FrontSide,
      forceSinglePass: look !== 'rim_glass',
      toneMapped: look !== 'unlit' && look !== 'banded',
      fog: !onHud && blend !== 'additive',
    });
  }

  update({ draw, material, depthWrite }: SurfaceSource, bands: LightBands | null): void {
    const { look } = this.variant;
    const own = this.materials.color;
    const [red, green, blue, alpha] = material.color;
    // Unlit colours multiply in sRGB, so the shader gets that one unconverted.
    own.color.setRGB(red, green, blue, look === 'unlit' ? THREE.LinearSRGBColorSpace : THREE.SRGBColorSpace);
    own.opacity = alpha;
    own.alphaTest = material.alphaCutoff;
    own.depthTest = draw.depthTest;
    own.depthWrite = depthWrite || look === 'refracting';
    this.uniforms.kakeraValues.value.set(draw.uvOffset[0], draw.uvOffset[1], material.rim, bands?.count ?? 0);
    this.uniforms.kakeraGlow.value.fromArray(draw.glow);
    if (bands) {
      this.uniforms.kakeraToSun.value.copy(bands.toSun);
    }
    if (look !== 'unlit') {
      this.updateLit(own as THREE.MeshPhysicalMaterial, material);
    }
  }

  /** Gives a mesh this surface's materials and shadows. */
  dress(mesh: THREE.Mesh): void {
    const { look, blend, onHud } = this.variant;
    const own = this.materials.color;
    const stopsLight = own.depthWrite || (blend !== 'additive' && (look !== 'unlit' || this.maps.base !== undefined));
    mesh.material = own;
    mesh.customDepthMaterial = this.materials.depth;
    mesh.customDistanceMaterial = this.materials.distance;
    mesh.castShadow = !onHud && look !== 'particle' && stopsLight;
    mesh.receiveShadow = !onHud && (look === 'lit' || look === 'refracting');
    mesh.frustumCulled = false;
  }

  dispose(): void {
    Object.values(this.materials).forEach((material: THREE.Material) => material.dispose());
  }

  private updateLit(own: THREE.MeshPhysicalMaterial, material: Material): void {
    const { look } = this.variant;
    own.emissive.setRGB(material.emissive[0], material.emissive[1], material.emissive[2], THREE.SRGBColorSpace);
    own.emissiveIntensity = material.emissiveStrength;
    own.aoMapIntensity = material.occlusionStrength;
    own.metalness = look === 'rim_glass' ? 0 : material.metallic;
    own.roughness = look === 'rim_glass' ? 0.15 : material.roughness;
    if (look === 'refracting') {
      const [red, green, blue] = material.attenuationColor;
      own.transmission = material.transmission;
      own.ior = material.ior;
      own.thickness = material.thickness;
      own.attenuationColor.setRGB(red, green, blue, THREE.SRGBColorSpace);
      own.attenuationDistance = material.attenuationDistance || Infinity;
    }
  }
}

/** Keeps an object's surfaces from frame to frame, so that a frame makes no material and compiles no shader twice. */
export class SurfacePool {
  private readonly kinds = new Map<string, { surfaces: Surface[]; used: number }>();

  constructor(
    private readonly shaders: Shaders,
    private readonly pieces: THREE.Texture,
  ) {}

  begin(): void {
    this.kinds.forEach((kind) => (kind.used = 0));
  }

  /** Returns a surface that no other draw of this frame has, set to this one's values. */
  take(source: SurfaceSource, bands: LightBands | null): Surface {
    const { draw, material, textures, wrap } = source;
    const onHud = draw.layer !== 'world';
    const variant: Variant = {
      look: lookOf(material, onHud, bands !== null),
      blend: material.blend,
      onHud,
      hasSolidPoses: draw.solidPoses.length > 0,
      cutout: material.alphaCutoff > 0,
      doubleSided: material.doubleSided,
    };
    let key = `${variant.look} ${variant.blend} ${+onHud}${+variant.hasSolidPoses}${+variant.cutout}${+variant.doubleSided}`;
    // Lit shards must match the game's own model, and unlit pictures the editor's.
    const filter = material.crisp ? 'crisp' : variant.look === 'unlit' ? 'sharp' : 'own';
    const map = (slot: number, bleed = false): THREE.Texture | undefined => {
      const picture = slot < 0 ? undefined : textures[slot];
      const texture = picture ? sampled(picture, wrap, filter, bleed) : undefined;
      key += texture ? `,${texture.id}` : ',';
      return texture;
    };
    const maps: Maps = {
      base: map(material.texture, (variant.look === 'unlit' || variant.look === 'particle') && material.blend !== 'opaque'),
      normal: map(material.normalTexture),
      metalRoughness: map(material.metalRoughnessTexture),
      emissive: map(material.emissiveTexture),
      occlusion: map(material.occlusionTexture),
      transmission: map(material.transmissionTexture),
    };
    let kind = this.kinds.get(key);
    if (!kind) {
      this.kinds.set(key, (kind = { surfaces: [], used: 0 }));
      this.forgetWith(maps.base, key);
    }
    const surface = (kind.surfaces[kind.used++] ??= new Surface(this.shaders, variant, maps, this.pieces));
    surface.update(source, bands);
    return surface;
  }

  dispose(): void {
    [...this.kinds.keys()].forEach((key) => this.forget(key));
  }

  /** A game may bind a new capture for each play, and its surfaces must not pile up. */
  private forgetWith(texture: THREE.Texture | undefined, key: string): void {
    if (texture && (isRendered(texture) || 'isCanvasTexture' in texture)) {
      const listener = (): void => {
        texture.removeEventListener('dispose', listener);
        this.forget(key);
      };
      texture.addEventListener('dispose', listener);
    }
  }

  private forget(key: string): void {
    this.kinds.get(key)?.surfaces.forEach((surface) => surface.dispose());
    this.kinds.delete(key);
  }
}
