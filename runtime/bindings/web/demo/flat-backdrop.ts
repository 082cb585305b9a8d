import * as THREE from 'three';
import type { StageView } from './inputs.js';
import type { Stage } from './preview.js';

const [sky, edge, ground] = ['#2b304a', '#7a84a8', '#444a66'];

/** The sky and the floor of a flat stage, as one column of large pixels. */
export class FlatBackdrop {
  private texture?: THREE.CanvasTexture;
  private painted = '';

  constructor(private readonly stage: Stage) {}

  seenFrom({ position, viewport, pixelSize, orthoHeight }: StageView): THREE.Texture {
    const height = Math.ceil(viewport[1] / pixelSize);
    const floor = (viewport[1] / pixelSize) * (0.5 + (position[1] - this.stage.floor_height) / orthoHeight);
    const floorRow = this.stage.floor ? Math.round(floor) : height;
    if (!this.texture || this.painted !== `${height} ${floorRow}`) {
      const canvas = Object.assign(document.createElement('canvas'), { width: 1, height });
      const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
      for (const [fillStyle, top] of [[sky, 0], [edge, floorRow], [ground, floorRow + 1]] as const) {
        Object.assign(pen, { fillStyle }).fillRect(0, Math.max(top, 0), 1, height);
      }
      this.dispose();
      this.texture = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.NearestFilter });
      this.painted = `${height} ${floorRow}`;
    }
    return this.texture;
  }

  dispose(): void {
    this.texture?.dispose();
  }
}
