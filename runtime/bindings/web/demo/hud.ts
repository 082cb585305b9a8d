// The stand-in for a game's HUD. It is drawn in the scene, so that effects pass under or over it and a capture has it.
import * as THREE from 'three';
import type { AnchorFeedback, Vec2 } from '../src/index.js';
import { renderOrders } from '../src/three.js';
import type { Anchor } from './preview.js';

type Box = [left: number, top: number, width: number, height: number];

/** These are in pixels of a 1920 x 1080 design, about the anchor. */
const plates: Partial<Record<string, Box>> = {
  counter: [-20, -33, 230, 66],
  gauge: [-10, -22, 380, 44],
  slot: [-62, -62, 124, 124],
  card: [-84, -116, 168, 232],
};
const area: Box = [-128, -128, 508, 256];

/** A picture at a fixed place on the screen, shown exactly as it is. */
export class Patch extends THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial> {
  constructor(picture: THREE.Texture) {
    super(
      new THREE.PlaneGeometry(),
      new THREE.ShaderMaterial({
        uniforms: { picture: { value: picture }, box: { value: new THREE.Vector4(0, 0, 1, 1) } },
        vertexShader: `uniform vec4 box; varying vec2 at;
          void main() { at = uv; gl_Position = vec4(((box.xy + box.zw * uv) * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0); }`,
        fragmentShader: 'uniform sampler2D picture; varying vec2 at; void main() { gl_FragColor = texture2D(picture, at); }',
        side: THREE.BackSide,
        transparent: true,
        depthTest: false,
      }),
    );
    this.frustumCulled = false;
    this.renderOrder = renderOrders.hud;
  }

  dispose(): void {
    this.removeFromParent();
    [this.geometry, this.material].forEach((each) => each.dispose());
  }
}

interface State {
  value: number;
  /** How full a gauge is, from 0 to 1. */
  fill: number;
  /** It is above 1 while it pulses. */
  scale: number;
}

function stateOf(anchor: Anchor, { scale, arrivals, paid }: AnchorFeedback, total: AnchorFeedback): State {
  return { value: anchor.count + (total.paid > 0 ? paid : arrivals), fill: arrivals / Math.max(total.arrivals, 1), scale };
}

function paintPlate(pen: CanvasRenderingContext2D, { widget, color }: Anchor, plate: Box, state: State, icon?: HTMLImageElement): void {
  const [left, top, width, height] = plate;
  const lit = widget === 'card' || (widget === 'slot' && state.fill > 0);
  const outline = new Path2D();
  outline.roundRect(...plate, widget === 'counter' || widget === 'gauge' ? height / 2 : 18);
  Object.assign(pen, { fillStyle: '#0e101ccd', strokeStyle: lit ? color : '#ffffff38', lineWidth: lit ? 5 : 3 });
  pen.fill(outline);
  if (widget === 'card' && icon) {
    pen.save();
    pen.clip(outline);
    pen.drawImage(icon, ...plate);
    pen.restore();
  }
  pen.stroke(outline);
  if (widget === 'gauge') {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(left + 40, top + 9, (width - 49) * (0.25 + 0.75 * state.fill), height - 18, 13);
    pen.fill();
  } else if (widget === 'counter') {
    Object.assign(pen, { fillStyle: '#fff', font: '800 40px Inter, sans-serif', textAlign: 'right', textBaseline: 'middle' });
    pen.fillText(state.value.toFixed(0), left + width - 26, 2, width - 86);
  }
}

function paintIcon(pen: CanvasRenderingContext2D, { widget, color }: Anchor, { fill, scale }: State, icon?: HTMLImageElement): void {
  if (scale > 1) {
    const flash = pen.createRadialGradient(0, 0, 0, 0, 0, 128 * Math.min(scale - 1, 1) ** 0.25);
    flash.addColorStop(0.2, color);
    flash.addColorStop(1, `${color.slice(0, 7)}00`);
    pen.fillStyle = flash;
    pen.fillRect(-128, -128, 256, 256);
  }
  pen.scale(scale, scale);
  if (icon && (widget === 'slot' ? fill > 0 : widget !== 'card')) {
    const [width, height] = [icon.width, icon.height].map((side) => (86 * side) / Math.max(icon.width, icon.height));
    pen.drawImage(icon, -width / 2, -height / 2, width, height);
  } else if (!icon && widget !== 'slot') {
    const badge = new Path2D('M38 0a38 38 0 1 0-76 0a38 38 0 1 0 76 0');
    Object.assign(pen, { fillStyle: color, strokeStyle: '#0009', lineWidth: 4 });
    pen.fill(badge);
    pen.stroke(badge);
    pen.fillStyle = '#ffffffd7';
    pen.fill(new Path2D('M0-22L6-6L22 0L6 6L0 22L-6 6L-22 0L-6-6z'));
  }
}

export class Widget {
  /** It tells a screen reader what the picture shows. */
  readonly output = document.createElement('output');
  readonly patch: Patch;
  private readonly canvas = document.createElement('canvas');
  private readonly texture = Object.assign(new THREE.CanvasTexture(this.canvas), { flipY: false, generateMipmaps: false });
  private painted = '';

  constructor(
    readonly anchor: Anchor,
    private readonly icon?: HTMLImageElement,
  ) {
    this.texture.minFilter = THREE.LinearFilter;
    this.patch = new Patch(this.texture);
    this.output.ariaLabel = anchor.name;
    this.output.ariaLive = 'off';
  }

  update(now: AnchorFeedback, total: AnchorFeedback, pixel: Vec2, viewport: Vec2, scale: number): void {
    const state = stateOf(this.anchor, now, total);
    const [left, top, width, height] = area.map((length) => Math.ceil(length * scale));
    const box = [Math.round(pixel[0]) + left, Math.round(pixel[1]) + top, width, height];
    this.patch.material.uniforms.box.value.fromArray(box.map((length, index) => length / viewport[index % 2]));
    const key = JSON.stringify([state, scale]);
    const plate = plates[this.anchor.widget];
    const pen = this.canvas.getContext('2d');
    if (key === this.painted || !plate || !pen) {
      this.patch.visible = plate !== undefined;
      return;
    }
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.texture.dispose();
    }
    // Setting its size clears the canvas too.
    Object.assign(this.canvas, { width, height });
    pen.setTransform(scale, 0, 0, scale, -left, -top);
    pen.imageSmoothingQuality = 'high';
    paintPlate(pen, this.anchor, plate, state, this.icon);
    paintIcon(pen, this.anchor, state, this.icon);
    this.output.value = state.value.toFixed(0);
    this.texture.needsUpdate = true;
    this.painted = key;
  }

  dispose(): void {
    this.patch.dispose();
    this.texture.dispose();
  }
}
