import * as THREE from 'three';
import { decodeSound, SoundPlayer, startKakera, type Kakera, type Options, type Preset } from '../index.js';
import { KakeraEffect } from './effect.js';
import { IntactModel } from './models.js';
import type { Shaders } from './surface.js';

export interface LoadOptions {
  /** Without one, a runtime is started once and shared. */
  kakera?: Kakera;
  /** WebGPURenderer needs `nodeShaders`, from kakera-runtime/three-webgpu. */
  shaders?: Shaders;
  /** Sounds play into this, such as an AudioListener's `getInput()`. Without it they are not loaded. */
  audio?: AudioNode;
  /** Gives the preset's own file, and those that it names by their paths in it. Without this they are fetched. */
  read?: (path: string) => Promise<Blob>;
}

let started: Promise<Kakera> | undefined;

function sharedKakera(): Promise<Kakera> {
  started ??= startKakera();
  started.catch(() => (started = undefined));
  return started;
}

async function fetchFile(address: URL): Promise<Blob> {
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(`HTTP ${response.status} from ${address.href}`);
  }
  return response.blob();
}

/** The texture has flipY false and no colour space, as KakeraObject.textures wants it. */
export async function decodePicture(file: Blob): Promise<THREE.Texture> {
  const address = URL.createObjectURL(file);
  try {
    return Object.assign(await new THREE.TextureLoader().loadAsync(address), { flipY: false });
  } catch (cause) {
    throw new Error('it is damaged, or is not a picture', { cause });
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** A preset with its pictures, models and sounds, and a pool of effects that play it. */
export class EffectAsset {
  /** An instance's options are fixed, so each set of them has its own pool. */
  private readonly pools = new Map<string, Set<KakeraEffect>>();
  private readonly effects: KakeraEffect[] = [];

  /** @internal */
  constructor(
    readonly preset: Preset,
    readonly textures: (THREE.Texture | null)[],
    readonly models: (IntactModel | null)[],
    readonly sounds: (AudioBuffer | null)[],
    private readonly options: LoadOptions,
  ) {}

  /** Returns an effect at its start, to add to a scene. One that was released is used again. */
  spawn({ seed, ...options }: Pick<Options, 'seed' | 'aspect' | 'reducedMotion' | 'overrides'> = {}): KakeraEffect {
    const key = JSON.stringify(options);
    const pool = this.pools.get(key) ?? new Set();
    this.pools.set(key, pool);
    let [effect] = pool;
    if (!pool.delete(effect)) {
      const { shaders, audio } = this.options;
      const sounds = audio ? new SoundPlayer(this.sounds, audio) : null;
      effect = new KakeraEffect(this.preset, options, shaders, sounds, (released) => pool.add(released));
      this.effects.push(effect);
    }
    effect.position.set(0, 0, 0);
    effect.quaternion.identity();
    effect.restart(seed);
    return Object.assign(effect, { textures: [...this.textures], models: [...this.models] });
  }

  /** Frees it with every effect that it has made. */
  dispose(): void {
    this.effects.splice(0).forEach((effect) => effect.removeFromParent().dispose());
    this.pools.clear();
    [...this.textures, ...this.models].forEach((each) => each?.dispose());
    this.preset.free();
  }
}

/** Loads a .kfx.json file with the pictures, models and sounds beside it. A failure's message names the file and the cause. */
export async function loadEffect(path: string, options: LoadOptions = {}): Promise<EffectAsset> {
  const base = (): URL => new URL(path, document.baseURI);
  const read = options.read ?? ((file): Promise<Blob> => fetchFile(file === path ? base() : new URL(file, base())));
  const open = async <T>(what: string, file: string, decode: (content: Blob) => Promise<T>): Promise<T> => {
    try {
      return await decode(await read(file));
    } catch (cause) {
      throw new Error(`The ${what} ${file} could not be loaded: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
    }
  };
  const openEach = <T>(what: string, files: string[], decode: (content: Blob) => Promise<T>): Promise<(T | null)[]> => {
    const opened = new Map([...new Set(files)].filter(Boolean).map((file) => [file, open(what, file, decode)]));
    return Promise.all(files.map((file) => opened.get(file) ?? null));
  };
  const kakera = options.kakera ?? (await sharedKakera());
  const preset = await open('preset', path, async (content) => kakera.load(new Uint8Array(await content.arrayBuffer())));
  try {
    const { audio } = options;
    const [textures, models, sounds] = await Promise.all([
      openEach('picture', preset.textures.map((slot) => slot.path), decodePicture),
      openEach('model', preset.models, async (content) => IntactModel.parse(await content.arrayBuffer())),
      audio ? openEach('sound', preset.sounds.map((slot) => slot.path), (content) => decodeSound(content, audio.context)) : [],
    ]);
    return new EffectAsset(preset, textures, models, sounds, options);
  } catch (fault) {
    preset.free();
    throw fault;
  }
}
