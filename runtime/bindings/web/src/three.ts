export { decodePicture, loadEffect, type EffectAsset, type LoadOptions } from './three/asset.js';
export type { KakeraEffect, Renderer, Target } from './three/effect.js';
export { FeedbackMixer } from './three/feedback.js';
export type { IntactModel } from './three/models.js';
export { KakeraObject, renderOrders } from './three/object.js';
export type { LightBands, Shaders } from './three/surface.js';
export { viewOf } from './three/view.js';
