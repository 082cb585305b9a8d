import * as THREE from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { Draw, Frame, Instance, Kakera, KakeraEvent, Preset, Vec2, Vec3 } from '../src/index.js';
import { KakeraObject, viewOf } from '../src/three.js';

/** The part of a preset's "preview" that the demo follows. */
interface Preview {
  actors?: { name: string; model?: string; pivot?: string }[];
  stage?: { camera_position: Vec3; look_at: Vec3; fov_y: number; points?: { name: string; position: Vec3 }[] };
}

/** Gives the address of a file that a preset names, if it is at hand. */
export type Finder = (path: string) => string | undefined;

/** The game's own model of an actor, which shows until it breaks. */
class Figure extends THREE.Group {
  private readonly mixer: THREE.AnimationMixer;

  constructor(
    private readonly gltf: GLTF,
    pivot = 'file',
  ) {
    super();
    const box = new THREE.Box3().setFromObject(gltf.scene);
    const middle = box.getCenter(new THREE.Vector3());
    if (pivot !== 'file') {
      gltf.scene.position.sub(pivot === 'base' ? middle.setY(box.min.y) : middle);
    }
    this.mixer = new THREE.AnimationMixer(gltf.scene);
    this.add(gltf.scene).matrixAutoUpdate = false;
  }

  place(draw: Draw, matrix: THREE.Matrix4): void {
    this.visible = true;
    this.matrix.copy(matrix);
    this.matrixWorldNeedsUpdate = true;
    const clip = this.gltf.animations.find((each) => each.name === draw.clip);
    if (clip) {
      this.mixer.clipAction(clip).play();
      this.mixer.setTime(draw.clipTimes[0]);
    }
  }
}

/** A preset on a stage of its own. */
export class Show {
  readonly camera = new THREE.PerspectiveCamera(40, 1, 0.05, 200);
  readonly object = new KakeraObject();
  readonly preset: Preset;
  readonly instance: Instance;
  readonly title: string;
  /** The corner of the screen that each anchor keeps to. */
  readonly corners: string[];
  private readonly frame: Frame;
  private readonly preview: Preview;
  private readonly figures = new Map<number, Figure>();

  /** Throws KakeraError when the text is not a sound preset. */
  constructor(kakera: Kakera, text: string, aspect: number) {
    this.preset = kakera.load(text);
    this.instance = this.preset.play({ aspect, reducedMotion: matchMedia('(prefers-reduced-motion)').matches });
    this.frame = this.instance.makeFrame();
    let extras: { title?: string; description?: string; preview?: Preview; anchors?: { corner?: string }[] } = {};
    try {
      extras = JSON.parse(text) as typeof extras;
    } catch {
      // A preset with comments plays on the default stage.
    }
    this.title = [extras.title, extras.description].filter(Boolean).join(': ');
    this.corners = this.preset.anchors.map((_, index) => extras.anchors?.[index]?.corner ?? 'top_right');
    this.preview = extras.preview ?? {};
    const { stage } = this.preview;
    this.camera.fov = stage?.fov_y ?? 40;
    this.camera.position.fromArray(stage?.camera_position ?? [2, 2, 5]);
    this.camera.lookAt(...(stage?.look_at ?? [0, 0.6, 0]));
    this.preset.points.forEach((name, index) => {
      this.instance.setPoint(index, { position: stage?.points?.find((each) => each.name === name)?.position ?? [0, 0, 0] });
    });
    this.object.onModel = (draw, _, matrix): void => this.figures.get(draw.actor)?.place(draw, matrix);
  }

  async loadAssets(find: Finder): Promise<void> {
    const picture = async ({ path }: { path: string }): Promise<THREE.Texture | null> => {
      const address = find(path);
      return address ? Object.assign(await new THREE.TextureLoader().loadAsync(address), { flipY: false }) : null;
    };
    this.object.textures = await Promise.all(this.preset.textures.map(picture));
    for (const { name, model, pivot } of this.preview.actors ?? []) {
      const address = model?.endsWith('.glb') && find(model);
      if (address) {
        const figure = new Figure(await new GLTFLoader().loadAsync(address), pivot);
        this.figures.set(this.preset.actors.indexOf(name), figure);
        this.object.add(figure);
      }
    }
  }

  /** `capture` returns the game's picture as it stands, for a slot that has no picture to stand in for it. */
  advance(time: number, size: Vec2, anchors: Vec2[], capture: () => THREE.Texture): KakeraEvent[] {
    this.camera.aspect = size[0] / size[1];
    this.camera.updateProjectionMatrix();
    const view = viewOf(this.camera, ...size);
    this.instance.setView(view);
    anchors.forEach((pixel, index) => this.instance.setAnchor(index, pixel));
    const events = this.instance.advance(time);
    this.preset.textures.forEach((slot, index) => {
      if (slot.capture && !slot.path && events.some(({ name }) => name === 'swap')) {
        this.object.textures[index]?.dispose();
        this.object.textures[index] = capture();
      }
    });
    this.frame.update(view);
    this.figures.forEach((figure) => (figure.visible = false));
    this.object.show(this.frame);
    return events;
  }

  free(): void {
    this.object.removeFromParent().dispose();
    this.object.textures.forEach((texture) => texture?.dispose());
    [this.frame, this.instance, this.preset].forEach((handle) => handle.free());
  }
}
