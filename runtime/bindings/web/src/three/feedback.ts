import * as THREE from 'three';
import type { Feedback } from '../index.js';
import type { Camera } from './view.js';

interface Request {
  feedback: Feedback;
  /** What its anchors are bound to, by their indices. */
  anchors: ReadonlyMap<number, Element | THREE.Vector2>;
}

const offset = new THREE.Vector3();
const turn = new THREE.Quaternion();

/**
 * Adds up what effects ask of the game's camera, clock and HUD, and applies it. A request lasts one frame, so an effect
 * that has ended, was freed or is no longer updated leaves nothing behind.
 */
export class FeedbackMixer {
  /** These are the sums for this frame. */
  readonly cameraOffset = new THREE.Vector3();
  readonly cameraTurn = new THREE.Quaternion();
  fovOffset = 0;
  timeScale = 1;
  /** @internal It drives the effects' unscaled clocks, on which a hit-stop ends. */
  unscaledDelta?: number;

  /** @internal */
  readonly requests = new Map<object, Request>();
  private pulses: Animation[] = [];

  /** Begins a frame, and swells the elements that are bound to anchors. Returns the seconds for the game's clock. */
  tick(unscaledDelta: number): number {
    this.reset();
    const largest = new Map<Element, number>();
    for (const { feedback, anchors } of this.requests.values()) {
      this.cameraOffset.add(offset.fromArray(feedback.cameraOffset));
      this.cameraTurn.multiply(turn.fromArray(feedback.cameraTurn));
      this.fovOffset += feedback.fovOffset;
      this.timeScale = Math.min(this.timeScale, feedback.timeScale);
      anchors.forEach((target, index) => {
        if (target instanceof Element && feedback.anchors[index].scale > (largest.get(target) ?? 1)) {
          largest.set(target, feedback.anchors[index].scale);
        }
      });
    }
    this.requests.clear();
    // An animation multiplies the element's own scale, and leaves its style alone.
    this.pulses = [...largest].map(([element, scale]) => element.animate({ scale: [scale, scale] }, { duration: 1000, composite: 'add' }));
    this.unscaledDelta = unscaledDelta;
    return unscaledDelta * this.timeScale;
  }

  /** Calls `draw` with the camera shaken, and then puts the camera back. Update the effects and render in it. */
  shake<T>(camera: Camera, draw: () => T): T {
    const [position, rotation, angles] = [camera.position.clone(), camera.quaternion.clone(), camera.rotation.clone()];
    const fov = 'fov' in camera && this.fovOffset !== 0 ? camera.fov : undefined;
    camera.position.add(offset.copy(this.cameraOffset).applyQuaternion(rotation));
    camera.quaternion.multiply(this.cameraTurn);
    if (fov !== undefined) {
      Object.assign(camera, { fov: THREE.MathUtils.clamp(fov + this.fovOffset, 1, 179) }).updateProjectionMatrix();
    }
    try {
      return draw();
    } finally {
      camera.position.copy(position);
      // Setting the quaternion would rewrite the angles, which a game that counts its yaw on past 90 degrees would see.
      if (turn.setFromEuler(angles).equals(rotation)) {
        camera.rotation.copy(angles);
      } else {
        camera.quaternion.copy(rotation);
      }
      camera.updateMatrixWorld();
      if (fov !== undefined) {
        Object.assign(camera, { fov }).updateProjectionMatrix();
      }
    }
  }

  private reset(): void {
    this.pulses.forEach((pulse) => pulse.cancel());
    this.cameraOffset.set(0, 0, 0);
    this.cameraTurn.identity();
    this.fovOffset = 0;
    this.timeScale = 1;
  }
}
