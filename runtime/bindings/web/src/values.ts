// Right-handed, Y up, metres, seconds and degrees. Pixels and UVs start at the top left.
// Colours are sRGB with straight alpha.
import type { Fields, Module } from './module.js';

export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
/** A colour, or a rotation as x, y, z, w. */
export type Vec4 = [number, number, number, number];

export interface Pose {
  position: Vec3;
  rotation: Vec4;
  scale: Vec3;
}

/** With no rotation, the camera looks along -Z. */
export interface View {
  position: Vec3;
  rotation: Vec4;
  /** Pixels. */
  viewport: Vec2;
  /** Degrees from the top of the picture to its bottom. */
  fovY?: number;
  /** Metres from top to bottom. Above 0, the camera is orthographic. */
  orthoHeight?: number;
  /** Viewport pixels to one pixel of the game's low-resolution target. */
  pixelSize?: number;
  /** Pixels lost at the left, top, right and bottom. */
  safeArea?: Vec4;
  /** The depth range of a world draw's clipMatrix. */
  nearest?: number;
  farthest?: number;
}

/** @internal */
export function readPose(fields: Fields): Pose {
  return { position: fields.floats<Vec3>(3), rotation: fields.floats<Vec4>(4), scale: fields.floats<Vec3>(3) };
}

/** @internal Returns where it is. */
export function writeView(module: Module, view: View): number {
  const defaults = module.struct(76, 'kakera_view_defaults').floats<number[]>(18);
  module
    .fields(module.input)
    .putWholes(76)
    .putFloats(...view.position, ...view.rotation, view.fovY ?? defaults[7], view.orthoHeight ?? 0, ...view.viewport)
    .putFloats(view.pixelSize ?? 1, ...(view.safeArea ?? [0, 0, 0, 0]))
    .putFloats(view.nearest ?? defaults[16], view.farthest ?? defaults[17]);
  return module.input;
}
