// What glsl.ts does for WebGLRenderer, as node materials for WebGPURenderer.
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import { samplesLinear } from './three/pictures.js';
import { rowLength } from './three/pieces.js';
import { bandShades, glassShadow, isGlass } from './three/surface.js';
import type { Maps, Materials, Shaders, StockMaterial, Uniforms, Variant } from './three/surface.js';

const { Fn, float, int, vec2, vec3, vec4 } = TSL;
type Float = THREE.Node<'float'>;
type Vec3 = THREE.Node<'vec3'>;
type Vec4 = THREE.Node<'vec4'>;

const toLinear = (srgb: Vec3): Vec3 => TSL.sRGBTransferEOTF(srgb) as Vec3;
const toSrgb = (light: Vec3): Vec3 => TSL.sRGBTransferOETF(light) as Vec3;
const posed = ([x, y, z]: Vec4[], point: Vec4): Vec3 => vec3(x.dot(point), y.dot(point), z.dot(point));

/** Places a material with a position in WebGL's clip space, whatever the renderer does with depth. */
function setClipPosition(material: THREE.NodeMaterial, clip: Vec4): void {
  const depthOf = (at: Vec4, { renderer }: THREE.NodeBuilder): Float =>
    (renderer.reversedDepthBuffer ? at.w.sub(at.z) : at.w.add(at.z)).mul(0.5);
  material.vertexNode = Fn((builder) => {
    const { coordinateSystem, reversedDepthBuffer } = builder.renderer;
    const fromZero = reversedDepthBuffer || coordinateSystem === THREE.WebGPUCoordinateSystem;
    return fromZero ? vec4(clip.xy, depthOf(clip, builder), clip.w) : clip;
  })();
  // Otherwise a logarithmic depth buffer would get the depth of the place that it is lit at.
  const atPixel = TSL.varying(clip);
  material.depthNode = Fn((builder) => depthOf(atPixel, builder).div(atPixel.w))();
}

/** Returns the piece's tint and its scale. */
function addPosing(material: THREE.NodeMaterial, variant: Variant, uniforms: Uniforms): { tint: Vec4; scale: Float } {
  const first = TSL.uniform(uniforms.kakeraFirst.value);
  const piece = int(TSL.attribute<'float'>('kakeraPiece', 'float'));
  const texel = (at: THREE.Node<'int'>): Vec4 =>
    TSL.textureLoad(uniforms.kakeraPieces.value, TSL.ivec2(at.mod(int(rowLength)), at.div(int(rowLength))));
  const rowsAt = (start: Float): Vec4[] => [0, 1, 2].map((row) => texel(int(start).add(piece.mul(3)).add(row)));
  const rows = rowsAt(first.y);
  const tint = texel(int(first.z).add(piece));
  const scale = rows[0].xyz.length().max(1e-20);
  const inPixels = variant.onHud && !variant.hasSolidPoses;
  const local = TSL.property('vec4', 'kakeraLocal');
  material.positionNode = Fn(() => {
    const [x, y, z] = rows.map((row, index) => row.xyz.div(inPixels && index === 1 ? scale.negate() : scale).toVar());
    const normal = TSL.normalLocal;
    normal.assign(vec3(y.cross(z).dot(normal), z.cross(x).dot(normal), x.cross(y).dot(normal)).add(1e-12));
    local.assign(vec4(TSL.positionLocal.mul(TSL.step(0, tint.a)), 1));
    return inPixels ? TSL.cameraPosition.sub(vec3(0, 0, 1)) : posed(rows, local);
  })();
  const drawn = vec4(posed(rowsAt(first.x), local), 1);
  if (variant.onHud) {
    setClipPosition(material, TSL.uniform(uniforms.kakeraClip.value).mul(drawn));
  } else if (variant.hasSolidPoses) {
    material.vertexNode = TSL.cameraProjectionMatrix.mul(TSL.modelViewMatrix).mul(drawn);
  }
  return { tint: TSL.varying(tint), scale: TSL.varying(scale) };
}

function banded(albedo: Vec3, emitted: Vec3, count: Float, toSun: Vec3): Vec3 {
  const band = TSL.normalWorld.dot(toSun).mul(0.5).add(0.5).mul(count.add(0.6)).floor().div(count.sub(1).max(1)).min(1);
  const shade = TSL.mix(vec3(...bandShades.dark), vec3(bandShades.bright), band.max(TSL.step(count, 1)));
  return toLinear(toSrgb(albedo).mul(shade).add(toSrgb(emitted)));
}

function makeMaterials(variant: Variant, maps: Maps, uniforms: Uniforms): Materials {
  const { look } = variant;
  const kinds = { unlit: THREE.MeshBasicNodeMaterial, refracting: THREE.MeshPhysicalNodeMaterial };
  const material = new (look in kinds ? kinds[look as keyof typeof kinds] : THREE.MeshStandardNodeMaterial)();
  const { tint, scale } = addPosing(material, variant, uniforms);
  const values = TSL.uniform(uniforms.kakeraValues.value);
  const sample = (map: THREE.Texture): Vec4 => TSL.texture(map, TSL.uv().add(values.xy));
  const vertex = TSL.attribute<'vec4'>('kakeraColor', 'vec4');
  const own = material as THREE.MeshPhysicalNodeMaterial;
  const factor = vec3(TSL.uniform(own.color) as unknown as Vec3);

  const mapped = maps.base ? sample(maps.base) : vec4(1);
  const straight = maps.base?.premultiplyAlpha ? mapped.rgb.div(mapped.a.max(1e-4)) : mapped.rgb;
  const srgb = samplesLinear(maps.base) ? toSrgb(straight) : straight;
  const glow = TSL.uniform(uniforms.kakeraGlow.value);
  const albedo =
    look === 'unlit'
      ? toLinear(srgb.mul(factor).mul(tint.rgb).mul(vertex.rgb).add(glow).min(1))
      : toLinear(srgb).mul(factor).mul(toLinear(tint.rgb)).mul(toLinear(vertex.rgb));
  const alpha = mapped.a.mul(vertex.a).mul(TSL.reference('opacity', 'float', material));
  const faded = alpha.mul(tint.a).clamp();
  const rim = TSL.mix(TSL.normalView.dot(TSL.positionViewDirection).abs().oneMinus(), 1, values.z);
  // The tint fades a surface, but never moves the edge of a cut-out, so three.js's own test must pass everything.
  const uncut = alpha.greaterThanEqual(TSL.reference('alphaTest', 'float', material));
  material.alphaTestNode = float(-1);
  material.maskNode = variant.cutout ? uncut : null;
  material.colorNode = albedo;
  material.opacityNode = variant.blend === 'opaque' ? float(1) : look === 'rim_glass' ? faded.mul(rim) : faded;
  if (variant.blend !== 'opaque') {
    const dither = TSL.screenCoordinate.xy.dot(vec2(0.7549, 0.5698)).fract();
    material.maskShadowNode = uncut.and(faded.mul(isGlass(variant) ? glassShadow : 1).greaterThan(dither));
  }

  if (look !== 'unlit') {
    const emissive = maps.emissive ? sample(maps.emissive).rgb : vec3(1);
    const emitted = TSL.materialEmissive.mul(samplesLinear(maps.emissive) ? emissive : toLinear(emissive)).add(toLinear(glow));
    own.emissiveNode = emitted;
    if (maps.normal) {
      own.normalNode = TSL.normalMap(sample(maps.normal), vec2(1, -1));
    }
    if (maps.metalRoughness) {
      own.metalnessNode = TSL.materialMetalness.mul(sample(maps.metalRoughness).b);
      own.roughnessNode = TSL.materialRoughness.mul(sample(maps.metalRoughness).g);
    }
    if (maps.occlusion) {
      own.aoNode = TSL.mix(1, sample(maps.occlusion).r, TSL.reference('aoMapIntensity', 'float', material));
    }
    if (look === 'refracting') {
      own.thicknessNode = TSL.materialThickness.mul(scale);
      own.transmissionNode = TSL.materialTransmission.mul(maps.transmission ? sample(maps.transmission).r : 1);
    }
    if (look === 'banded') {
      own.outputNode = vec4(banded(albedo, emitted, values.w, TSL.uniform(uniforms.kakeraToSun.value)), TSL.diffuseColor.a);
    }
  }
  return { color: material as unknown as StockMaterial };
}

/** Give these to `loadEffect` or to a KakeraObject that WebGPURenderer draws. */
export const nodeShaders: Shaders = {
  makeMaterials,
  makeFarPlane(): THREE.Material {
    const material = new THREE.NodeMaterial();
    setClipPosition(material, vec4(TSL.positionGeometry.xy, 1, 1));
    return material;
  },
};
