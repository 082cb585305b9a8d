import { Instance, type Options } from './instance.js';
import { Handle, listOf, type Module } from './module.js';

const lists = ['actors', 'anchors', 'points', 'textures', 'warnings', 'events', 'parameters', 'models', 'sounds', 'sound_files'] as const;
const types = ['bool', 'whole', 'number', 'choice', 'text', 'vec2', 'vec3', 'color', 'range', 'curve', 'gradient'] as const;

export interface TextureSlot {
  name: string;
  /** Bind a capture of the screen. */
  capture: boolean;
  /** Relative to the preset's file; may be empty. */
  path: string;
}

export interface SoundSlot {
  name: string;
  /** A WAV, Ogg Vorbis or MP3 file, relative to the preset's. */
  path: string;
}

/** A parameter that an override may change. */
export interface Parameter {
  name: string;
  type: (typeof types)[number];
  /** Each number in it must lie in this range. */
  low: number;
  high: number;
  /** The preset's value, as an override takes it. */
  value: unknown;
  choices: string[];
}

/** A loaded effect. It may be freed before its instances. */
export class Preset extends Handle {
  readonly actors = this.names('actors');
  readonly anchors = this.names('anchors');
  readonly points = this.names('points');
  readonly textures: TextureSlot[] = this.names('textures').map((name, index) => {
    const own = this.module.struct('kakera_texture', 'kakera_preset_texture', this.handle, index);
    return { name, capture: own.capture !== 0, path: this.module.text(own.path) };
  });
  readonly warnings = this.names('warnings');
  /** The names of the events that it can send. */
  readonly events = this.names('events');
  /** For each actor, the GLB file of its intact model, relative to the preset's file, or ''. */
  readonly models = this.names('models');
  readonly sounds: SoundSlot[];

  /** @internal */
  constructor(module: Module, bytes: Uint8Array) {
    super(module, module.borrowing((copy) => module.result('kakera_preset_load', copy(bytes), bytes.length)), 'kakera_preset_free');
    const files = this.names('sound_files');
    this.sounds = this.names('sounds').map((name, index) => ({ name, path: files[index] }));
  }

  get parameters(): Parameter[] {
    return this.names('parameters').map((name, index) => {
      const own = this.module.struct('kakera_parameter', 'kakera_preset_parameter', this.handle, index);
      const [value, choices] = [own.value, own.choices].map((text): unknown => JSON.parse(this.module.text(text)));
      return { name, type: types[own.type], low: own.low, high: own.high, value, choices: choices as string[] };
    });
  }

  play(options: Options = {}): Instance {
    return new Instance(this.module, this.handle, options);
  }

  private names(name: (typeof lists)[number]): string[] {
    const list = lists.indexOf(name);
    const count = this.module.result('kakera_preset_count', this.handle, list);
    return listOf(count, (index) => this.module.text(this.module.result('kakera_preset_name', this.handle, list, index)));
  }
}
