import * as THREE from 'three';
import type { Draw, Frame } from '../index.js';
import { glslShaders } from './glsl.js';
import { ChangingMesh, SharedMesh } from './meshes.js';
import type { Figure, IntactModel } from './models.js';
import { PieceTexture } from './pieces.js';
import { SurfacePool, type LightBands, type Shaders, type Surface, type SurfaceSource } from './surface.js';

/** A HUD that the game draws in the same scene belongs at `hud`, between Kakera's two layers. */
export const renderOrders = { world: 0, under_hud: 1e6, hud: 2e6, over_hud: 3e6 } as const;

const zoom = new THREE.Matrix4();

/** Draws are in the world's space, so a layer ignores the transforms above it. */
class Layer extends THREE.Group {
  override updateMatrixWorld(): void {
    this.matrixWorld.identity();
    for (const child of this.children) {
      if (child.visible) {
        child.updateMatrixWorld(true);
      }
    }
  }
}

/** One draw call. Others share its geometry, so it sets its own range just before each pass draws it. */
class Batch extends THREE.Mesh {
  /** WebGPURenderer draws a shadow map in the middle of the first draw that needs it, so ranges nest. */
  private static readonly outerRanges: number[] = [];
  firstIndex = 0;
  indexCount = 0;

  override onBeforeRender(): void {
    Batch.outerRanges.push(this.geometry.drawRange.count, this.geometry.drawRange.start);
    this.geometry.setDrawRange(this.firstIndex, this.indexCount);
  }

  override onAfterRender(): void {
    this.geometry.setDrawRange(Batch.outerRanges.pop() ?? 0, Batch.outerRanges.pop() ?? 0);
  }

  override onBeforeShadow(): void {
    this.onBeforeRender();
  }

  override onAfterShadow(): void {
    this.onAfterRender();
  }
}

/** Shows a frame in a three.js scene, with three.js's own materials, posed on the GPU. */
export class KakeraObject extends THREE.Group {
  /** One for each of the preset's slots, with flipY false. One with no colour space is taken to hold sRGB. */
  textures: (THREE.Texture | null)[] = [];
  /** One for each actor. */
  models: (IntactModel | null)[] = [];
  /** When it is set, the game draws every intact model itself. It is called for each copy, with its world matrix. */
  onModel?: (draw: Draw, copy: number, matrix: THREE.Matrix4) => void;
  lightBands: LightBands | null = null;
  /**
   * Hide some of these to render the others alone, as pixel art needs. `hud` holds the last three: what flies under the
   * game's HUD, what flies over it, and the screens and sheets of both layers, which stay sharp.
   */
  readonly world: THREE.Group = new Layer();
  readonly hud: THREE.Group = new Layer();
  readonly underHud: THREE.Group = new Layer();
  readonly overHud: THREE.Group = new Layer();
  readonly sheets: THREE.Group = new Layer();
  /** Flights take no notice of a camera's view offset. For a target that reaches beyond the canvas, this scales them. */
  readonly flightZoom = new THREE.Vector2(1, 1);

  private readonly pieces = new PieceTexture();
  private readonly surfaces: SurfacePool;
  private readonly batches = new WeakMap<Surface, Batch>();
  private readonly meshes = new Map<number, SharedMesh>();
  /** Each is keyed by the address of its vertices in the runtime, which several draws may share. */
  private readonly changing = new Map<string, { mesh: ChangingMesh; shownIn: number }>();
  private readonly figures = new Map<IntactModel, { copies: Figure[]; used: number }>();
  private readonly farPlanes = new Map<string, THREE.Mesh<THREE.BufferGeometry, THREE.Material>>();
  private readonly shown: THREE.Object3D[] = [];
  private frames = 0;

  constructor(private readonly shaders: Shaders = glslShaders) {
    super();
    this.surfaces = new SurfacePool(shaders, this.pieces.texture);
  }

  show(frame: Frame): void {
    this.hide();
    this.frames++;
    this.pieces.begin();
    this.surfaces.begin();
    this.figures.forEach((figures) => (figures.used = 0));
    for (let index = 0; index < frame.drawCount; index++) {
      const draw = frame.draw(index);
      if (draw.meshId !== 0) {
        this.showMesh(draw, index);
      } else if (this.onModel) {
        this.reportModels(draw);
      } else {
        this.showModels(draw, index);
      }
    }
    this.pieces.end();
  }

  /** Shows nothing until the next frame. */
  hide(): void {
    this.shown.forEach((object) => (object.visible = false));
    this.shown.length = 0;
  }

  /** Frees what it has on the GPU. Its textures and models are their owner's to dispose. */
  dispose(): void {
    this.hide();
    this.surfaces.dispose();
    this.pieces.texture.dispose();
    this.meshes.forEach((mesh) => mesh.release());
    this.changing.forEach(({ mesh }) => mesh.geometry.dispose());
    this.figures.forEach(({ copies }) => copies.forEach((figure) => figure.dispose()));
    this.farPlanes.forEach(({ geometry, material }) => [geometry, material].forEach((each) => each.dispose()));
    [this.meshes, this.changing, this.figures, this.farPlanes].forEach((each) => each.clear());
    [this.world, this.hud, this.underHud, this.overHud, this.sheets, this].forEach((each) => each.clear());
  }

  /** The matrix that takes a HUD draw's pixels to clip space. */
  protected clipOf(draw: Draw, into: THREE.Matrix4): void {
    into.fromArray(draw.clipMatrix);
  }

  private groupFor({ layer, eyeDistance }: Draw): THREE.Group {
    return layer === 'world' ? this.world : eyeDistance > 0 ? this.sheets : layer === 'under_hud' ? this.underHud : this.overHud;
  }

  private reveal(object: THREE.Object3D, draw: Draw): void {
    const parent = this.groupFor(draw);
    if (object.parent !== parent) {
      parent.add(object);
      this.add(parent === this.world ? parent : this.hud.add(parent));
    }
    object.visible = true;
    this.shown.push(object);
  }

  /** A renderer cannot be asked to clear its depth in the middle of a pass, so a plane at the far end does it. */
  private clearDepthFor(draw: Draw): void {
    const { layer } = draw;
    const key = `${layer} ${this.groupFor(draw).id}`;
    let plane = this.farPlanes.get(key);
    if (!plane) {
      const material = this.shaders.makeFarPlane();
      material.setValues({ transparent: true, colorWrite: false, depthFunc: THREE.GreaterEqualDepth });
      plane = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
      this.farPlanes.set(key, Object.assign(plane, { renderOrder: renderOrders[layer], frustumCulled: false, visible: false }));
    }
    if (!plane.visible) {
      this.reveal(plane, draw);
    }
  }

  private surfaceFor(source: SurfaceSource, firstTint: number, copy: number): Surface {
    const { draw } = source;
    const surface = this.surfaces.take(source, this.lightBands);
    const poses = this.pieces.add(draw.poses);
    const solidPoses = draw.solidPoses.length > 0 ? this.pieces.add(draw.solidPoses) : poses;
    surface.uniforms.kakeraFirst.value.set(poses + 3 * copy, solidPoses + 3 * copy, firstTint + copy);
    if (draw.layer !== 'world') {
      this.clipOf(draw, surface.uniforms.kakeraClip.value);
      if (draw.eyeDistance === 0) {
        surface.uniforms.kakeraClip.value.premultiply(zoom.makeScale(this.flightZoom.x, this.flightZoom.y, 1));
      }
      this.clearDepthFor(draw);
    }
    return surface;
  }

  private dress(mesh: THREE.Mesh, surface: Surface, draw: Draw, order: number): void {
    surface.dress(mesh);
    mesh.layers.mask = this.layers.mask;
    mesh.renderOrder = surface.materials.color.transparent ? renderOrders[draw.layer] + 1 + order : 0;
  }

  private geometryFor(draw: Draw, shared: SharedMesh): THREE.BufferGeometry {
    if (draw.changed.length === 0) {
      return shared.geometry;
    }
    const key = `${draw.meshId} ${draw.changed.byteOffset}`;
    const own = this.changing.get(key) ?? { mesh: new ChangingMesh(shared), shownIn: 0 };
    if (own.shownIn !== this.frames) {
      own.shownIn = this.frames;
      own.mesh.update(draw.changed);
      this.changing.set(key, own);
    }
    return own.mesh.geometry;
  }

  private showMesh(draw: Draw, index: number): void {
    const { ranges } = draw;
    let [first, end, count] = [Infinity, 0, 0];
    for (let range = 0; range < ranges.length; range += 2) {
      first = Math.min(first, ranges[range]);
      end = Math.max(end, ranges[range] + ranges[range + 1]);
      count += ranges[range + 1];
    }
    if (count === 0) {
      return;
    }
    const shared = this.meshes.get(draw.meshId) ?? SharedMesh.acquire(draw);
    this.meshes.set(draw.meshId, shared);
    const firstTint = count === end - first ? this.pieces.add(draw.tints) : this.pieces.addMaskedTints(draw, shared);
    const { wrap, depthWrite } = draw;
    const surface = this.surfaceFor({ draw, material: draw.materials[0], textures: this.textures, wrap, depthWrite }, firstTint, 0);
    const geometry = this.geometryFor(draw, shared);
    const batch = this.batches.get(surface) ?? this.makeBatch(surface, geometry);
    batch.geometry = geometry;
    batch.firstIndex = first;
    batch.indexCount = end - first;
    this.dress(batch, surface, draw, index);
    this.reveal(batch, draw);
  }

  private makeBatch(surface: Surface, geometry: THREE.BufferGeometry): Batch {
    const batch = new Batch(geometry, surface.materials.color);
    surface.materials.color.addEventListener('dispose', () => batch.removeFromParent());
    this.batches.set(surface, batch);
    return batch;
  }

  private showModels(draw: Draw, index: number): void {
    const model = this.models[draw.actor];
    if (!model) {
      return;
    }
    const figures = this.figures.get(model) ?? { copies: [], used: 0 };
    this.figures.set(model, figures);
    const firstTint = this.pieces.add(draw.tints);
    const scrolls = draw.uvOffset[0] !== 0 || draw.uvOffset[1] !== 0;
    draw.clipTimes.forEach((seconds, copy) => {
      const figure = (figures.copies[figures.used++] ??= model.makeFigure());
      figure.pose(draw.clip, seconds);
      for (const { mesh, surface: slot } of figure.parts) {
        const imported = model.surfaces[slot];
        const replaced = slot < draw.materials.length;
        const own = replaced ? draw.materials[slot] : imported.material;
        const solid = own.blend === 'opaque';
        const source: SurfaceSource = {
          draw,
          material: solid && draw.tints[4 * copy + 3] < 1 ? { ...own, blend: 'alpha' } : own,
          textures: replaced ? this.textures : model.textures,
          wrap: scrolls ? draw.wrap : imported.wrap,
          depthWrite: solid || own.alphaCutoff > 0,
        };
        this.dress(mesh, this.surfaceFor(source, firstTint, copy), draw, index + (solid ? 0 : 0.5));
      }
      this.reveal(figure.root, draw);
    });
  }

  private reportModels(draw: Draw): void {
    // On the HUD the poses are in pixels. The solid ones put it at the same place on screen, in the world.
    const poses = draw.layer === 'world' ? draw.poses : draw.solidPoses;
    for (let copy = 0; 12 * copy < poses.length; copy++) {
      const rows = [...poses.subarray(12 * copy, 12 * copy + 12), 0, 0, 0, 1];
      this.onModel?.(draw, copy, new THREE.Matrix4().fromArray(rows).transpose());
    }
  }
}
