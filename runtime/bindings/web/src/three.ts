import * as THREE from 'three';
import type { Draw, Frame, View } from './index.js';

export function viewOf(camera: THREE.PerspectiveCamera | THREE.OrthographicCamera, width: number, height: number): View {
  const { x, y, z, w } = camera.getWorldQuaternion(new THREE.Quaternion());
  return {
    position: camera.getWorldPosition(new THREE.Vector3()).toArray(),
    rotation: [x, y, z, w],
    viewport: [width, height],
    nearest: camera.near,
    farthest: camera.far,
    ...('fov' in camera ? { fovY: camera.getEffectiveFOV() } : { orthoHeight: (camera.top - camera.bottom) / camera.zoom }),
  };
}

const vertexShader = `
  uniform mat4 clip;
  attribute vec4 tint;
  varying vec2 place;
  varying vec4 color;
  void main() {
    place = uv;
    color = tint;
    gl_Position = clip * vec4(position, 1.0);
  }`;

// A texture has one wrap mode, and the draws that share it may each have their own, so it is applied here.
const fragmentShader = `
  uniform sampler2D picture;
  uniform bool textured, crisp;
  uniform int wrap;
  uniform float cutoff;
  varying vec2 place;
  varying vec4 color;
  void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 at = wrap == 0 ? fract(place) : wrap == 1 ? 1.0 - abs(mod(place, 2.0) - 1.0) : clamp(place, 0.0, 1.0);
    at = crisp ? (floor(at * size) + 0.5) / size : at;
    vec4 shown = color * (textured ? textureGrad(picture, at, dFdx(place), dFdy(place)) : vec4(1.0));
    if (shown.a < cutoff) discard;
    gl_FragColor = linearToOutputTexel(sRGBTransferEOTF(shown));
  }`;

class Batch extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  private buffer = new THREE.InterleavedBuffer(new Float32Array(0), 9);
  startsLayer = false;

  constructor() {
    const values = { clip: new THREE.Matrix4(), picture: null, textured: false, crisp: false, wrap: 0, cutoff: 0 };
    const uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
    // Only transparent objects are drawn strictly in their renderOrder, after the game's opaque ones.
    super(undefined, new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms, transparent: true }));
    this.frustumCulled = false;
  }

  override onBeforeRender(renderer: THREE.WebGLRenderer): void {
    if (this.startsLayer) {
      renderer.state.buffers.depth.setMask(true);
      renderer.clearDepth();
    }
  }

  show(draw: Draw, vertices: Float32Array, textures: (THREE.Texture | null)[]): void {
    if (vertices.length > this.buffer.array.length) {
      this.geometry.dispose();
      this.buffer = new THREE.InterleavedBuffer(new Float32Array(2 * vertices.length), 9).setUsage(THREE.DynamicDrawUsage);
      this.geometry = new THREE.BufferGeometry()
        .setAttribute('position', new THREE.InterleavedBufferAttribute(this.buffer, 3, 0))
        .setAttribute('uv', new THREE.InterleavedBufferAttribute(this.buffer, 2, 3))
        .setAttribute('tint', new THREE.InterleavedBufferAttribute(this.buffer, 4, 5));
    }
    this.buffer.set(vertices, 0).needsUpdate = true;
    this.geometry.setDrawRange(0, vertices.length / 9);

    const [own] = draw.materials;
    const { uniforms } = this.material;
    uniforms.clip.value.fromArray(draw.clipMatrix);
    uniforms.picture.value = textures[own.texture] ?? null;
    uniforms.textured.value = uniforms.picture.value !== null;
    uniforms.crisp.value = own.crisp;
    uniforms.wrap.value = ['repeat', 'mirror', 'clamp'].indexOf(draw.wrap);
    uniforms.cutoff.value = own.alphaCutoff;
    this.material.setValues({
      blending: { opaque: THREE.NoBlending, alpha: THREE.NormalBlending, additive: THREE.AdditiveBlending }[own.blend],
      side: own.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
      depthTest: draw.depthTest,
      depthWrite: draw.depthWrite,
    });
    this.visible = vertices.length > 0;
  }
}

/** Shows a frame in a three.js scene. Add it at the scene's root. */
export class KakeraObject extends THREE.Group {
  /** One for each of the preset's slots, with flipY false and no colour space. */
  textures: (THREE.Texture | null)[] = [];
  /** Called for each intact model in the frame, which the game draws itself, with its world matrix. */
  onModel?: (draw: Draw, copy: number, matrix: THREE.Matrix4) => void;
  private readonly batches: Batch[] = [];

  show(frame: Frame): void {
    this.batches.forEach((batch) => (batch.visible = false));
    let layer = 'world';
    for (let index = 0; index < frame.drawCount; index++) {
      const vertices = frame.flatten(index);
      const draw = frame.draw(index);
      if (draw.meshId === 0) {
        this.placeModels(draw);
      } else if (vertices.length > 0) {
        const batch = (this.batches[index] ??= new Batch());
        batch.show(draw, vertices, this.textures);
        batch.startsLayer = draw.layer !== layer;
        batch.renderOrder = index + (draw.layer === 'world' ? 1 : 1e6);
        layer = draw.layer;
        this.add(batch);
      }
    }
  }

  dispose(): void {
    this.batches.splice(0).forEach((batch) => {
      batch.geometry.dispose();
      batch.material.dispose();
    });
    this.clear();
  }

  private placeModels(draw: Draw): void {
    // On the HUD the poses are in pixels. The solid ones put it at the same place on screen, in the world.
    const poses = draw.layer === 'world' ? draw.poses : draw.solidPoses;
    for (let copy = 0; 12 * copy < poses.length; copy++) {
      const rows = [...poses.subarray(12 * copy, 12 * copy + 12), 0, 0, 0, 1];
      this.onModel?.(draw, copy, new THREE.Matrix4().fromArray(rows).transpose());
    }
  }
}
