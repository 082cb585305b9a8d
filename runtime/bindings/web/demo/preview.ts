// The parts of a preset's file that say how the editor's stage showed it. A game needs none of them.
import { parse } from 'jsonc-parser';
import type { Vec2, Vec3 } from '../src/index.js';

/** A key is a time and then a value. */
export type Keys = [number, ...Vec3][];

export interface Prop {
  model: string;
  position: Vec3;
  rotation: Vec3;
  size: Vec3;
  color: string;
}

/** A preset has every value written out. These stand in when its preview is older, or has been stripped. */
const defaultStage = {
  camera_position: [2.2, 1.7, 4.2] as Vec3,
  camera_position_keys: [] as Keys,
  look_at: [0, 0.6, 0] as Vec3,
  look_at_keys: [] as Keys,
  fov_y: 40,
  ortho_height: 0,
  sky: 'dusk',
  environment: '',
  environment_turn: 0,
  exposure: 0,
  sun_heading: -42,
  sun_height: 48,
  sun_strength: 1,
  floor: true,
  grid: true,
  floor_height: 0,
  backdrop: '',
  hud_picture: '',
  pause_start: 0.5,
  pause_duration: 0,
  pixel_art: false,
  flat: false,
  pixel_rows: 180,
  outline: true,
  outline_color: '#1a1423ff',
  light_bands: 3,
  palette: 'none',
  points: [] as { name: string; position?: Vec3; position_keys?: Keys; rotation?: Vec3 }[],
  props: [] as Prop[],
};
export type Stage = typeof defaultStage;

export const isFlat = (stage: Stage): boolean => stage.flat && stage.pixel_art;

const defaultAnchor = {
  name: '',
  corner: 'top_right',
  offset: [-260, 80] as Vec2,
  offset_keys: [] as Keys,
  widget: 'counter',
  color: '#ffc845ff',
  icon: '',
  count: 0,
};
export type Anchor = typeof defaultAnchor;

export interface Effect {
  kind: string;
  enabled?: boolean;
  reverse?: boolean;
  behind?: string;
}

export interface Actor {
  kind: string;
  name: string;
  enabled?: boolean;
  clip_speed?: number;
  clip_start?: number;
  clip_freezes?: boolean;
  clip_length?: number;
  clip_duration?: number;
  capture?: string;
  next_image?: string;
  effects: Effect[];
}

export interface Preview {
  title: string;
  description: string;
  designSize: Vec2;
  stage: Stage;
  anchors: Anchor[];
  actors: Actor[];
  /** For each field that names a picture or a prop, where the export put that file. */
  files: Partial<Record<string, string>>;
}

interface PresetFile {
  title?: string;
  description?: string;
  reference_resolution?: Vec2;
  actors?: Actor[];
  anchors?: Partial<Anchor>[];
  baked?: { name: string; clip_duration?: number }[];
  preview?: Partial<Pick<Preview, 'stage' | 'anchors' | 'actors' | 'files'>>;
}

/** The runtime has loaded the text already, so it is sound. It may hold comments. */
export function readPreview(text: string): Preview {
  const { preview = {}, ...file } = parse(text) as PresetFile;
  const named = <T extends { name: string }>(list: T[] | undefined, name?: string): T | undefined =>
    list?.find((each) => each.name === name);
  return {
    title: file.title ?? '',
    description: file.description ?? '',
    designSize: file.reference_resolution ?? [1920, 1080],
    stage: { ...defaultStage, ...preview.stage },
    anchors: (file.anchors ?? []).map((own) => ({ ...defaultAnchor, ...named(preview.anchors, own.name), ...own })),
    actors: (file.actors ?? []).map((own) => ({
      ...named(preview.actors, own.name),
      ...own,
      effects: (own.effects ?? []).filter(({ enabled }) => enabled !== false),
      clip_duration: named(file.baked, own.name)?.clip_duration,
    })),
    files: preview.files ?? {},
  };
}

/** Keys are joined by a Catmull-Rom curve, as in the editor. */
export function valueAt(keys: Keys, unkeyed: Vec3, time: number): Vec3 {
  const next = keys.findIndex(([keyTime]) => keyTime > time);
  if (next <= 0) {
    return (keys.at(next)?.slice(1) as Vec3 | undefined) ?? unkeyed;
  }
  const [from, to] = [keys[next - 1], keys[next]];
  const [before, after] = [keys[next - 2] ?? from, keys[next + 1] ?? to];
  const span = to[0] - from[0];
  const t = (time - from[0]) / span;
  return [1, 2, 3].map((axis) => {
    const leaving = (to[axis] - before[axis]) / (to[0] - before[0]);
    const arriving = (after[axis] - from[axis]) / (after[0] - from[0]);
    return from[axis] + (to[axis] - from[axis]) * t * t * (3 - 2 * t) + (leaving * (1 - t) - arriving * t) * t * (1 - t) * span;
  }) as Vec3;
}
