// Adds posing and tints to the shaders of WebGLRenderer's own materials, through onBeforeCompile.
import * as THREE from 'three';
import { isRendered, samplesLinear } from './pictures.js';
import { rowLength } from './pieces.js';
import { bandShades, glassShadow, isGlass } from './surface.js';
import type { Maps, Materials, Shaders, StockMaterial, Uniforms, Variant } from './surface.js';

/** For each of three.js's chunks, what stands in its place. `$&` is the chunk itself. */
type Edits = Record<string, string>;

// three.js has renamed its own colour functions between releases.
const shared = /* glsl */ `$&
  uniform vec4 kakeraValues;
  varying vec4 vKakeraTint;
  varying vec2 vKakeraAlphaAndScale;
  vec3 kakeraToLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
  }
  vec3 kakeraToSrgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
  }`;

// Only a projection for reversed depth has no negative scale along Z.
const isDepthReversed = 'projectionMatrix[2][2] >= 0.0';

const vertexEdits: Edits = {
  common: /* glsl */ `${shared}
    attribute vec4 kakeraColor;
    attribute float kakeraPiece;
    uniform highp sampler2D kakeraPieces;
    uniform vec3 kakeraFirst;
    uniform mat4 kakeraClip;
    vec4 kakeraTexel(int at) { return texelFetch(kakeraPieces, ivec2(at % ${rowLength}, at / ${rowLength}), 0); }
    mat3x4 kakeraPose(float first) {
      int at = int(first) + 3 * int(kakeraPiece);
      return mat3x4(kakeraTexel(at), kakeraTexel(at + 1), kakeraTexel(at + 2));
    }`,
  uv_vertex: /* glsl */ `
    mat3x4 kakeraRows = kakeraPose(kakeraFirst.y);
    vec4 kakeraTint = kakeraTexel(int(kakeraFirst.z) + int(kakeraPiece));
    float kakeraScale = max(length(kakeraRows[0].xyz), 1e-20);
    vKakeraAlphaAndScale = vec2(kakeraColor.a, kakeraScale);
    #ifdef KAKERA_UNLIT
      vKakeraTint = vec4(kakeraTint.rgb * kakeraColor.rgb, kakeraTint.a);
    #else
      vKakeraTint = vec4(kakeraToLinear(kakeraTint.rgb) * kakeraToLinear(kakeraColor.rgb), kakeraTint.a);
    #endif
    vec2 kakeraUv = uv + kakeraValues.xy;
    #ifdef KAKERA_ROWS_FROM_BOTTOM
      kakeraUv.y = 1.0 - kakeraUv.y;
    #endif
    #define uv kakeraUv
    $&
    #undef uv`,
  skinnormal_vertex: /* glsl */ `$&
    mat3 kakeraAxes = mat3(kakeraRows) / kakeraScale;
    #ifdef KAKERA_IN_PIXELS
      kakeraAxes[1] *= -1.0;
    #endif
    objectNormal = objectNormal * mat3(cross(kakeraAxes[1], kakeraAxes[2]), cross(kakeraAxes[2], kakeraAxes[0]),
                                       cross(kakeraAxes[0], kakeraAxes[1])) + 1e-12;`,
  skinning_vertex: /* glsl */ `$&
    vec4 kakeraLocal = vec4(kakeraTint.a < 0.0 ? vec3(0.0) : transformed, 1.0);
    #ifdef KAKERA_IN_PIXELS
      // It has no place in the world, so it is lit as if seen head on.
      transformed = cameraPosition - vec3(0.0, 0.0, 1.0);
    #else
      transformed = kakeraLocal * kakeraRows;
    #endif`,
  project_vertex: /* glsl */ `$&
    #if defined(KAKERA_ON_HUD)
      gl_Position = kakeraClip * vec4(kakeraLocal * kakeraPose(kakeraFirst.x), 1.0);
      if (${isDepthReversed}) gl_Position.z = 0.5 * (gl_Position.w - gl_Position.z);
    #elif defined(KAKERA_FLATTENED)
      gl_Position = projectionMatrix * modelViewMatrix * vec4(kakeraLocal * kakeraPose(kakeraFirst.x), 1.0);
    #endif`,
};

const colorEdits: Edits = {
  common: `${shared}\nuniform vec3 kakeraToSun, kakeraGlow;`,
  map_fragment: /* glsl */ `
    #ifdef USE_MAP
      vec4 kakeraMapped = texture2D(map, vMapUv);
      #ifdef KAKERA_PREMULTIPLIED_MAP
        kakeraMapped.rgb /= max(kakeraMapped.a, 1e-4);
      #endif
      #if defined(KAKERA_UNLIT) && defined(KAKERA_LINEAR_MAP)
        kakeraMapped.rgb = kakeraToSrgb(kakeraMapped.rgb);
      #elif !defined(KAKERA_UNLIT) && !defined(KAKERA_LINEAR_MAP)
        kakeraMapped.rgb = kakeraToLinear(kakeraMapped.rgb);
      #endif
      diffuseColor *= kakeraMapped;
    #endif
    diffuseColor.a *= vKakeraAlphaAndScale.x;`,
  // The tint fades a surface, but never moves the edge of a cut-out.
  alphatest_fragment: /* glsl */ `$&
    diffuseColor *= vKakeraTint;
    diffuseColor.a = clamp(diffuseColor.a, 0.0, 1.0);
    #ifdef KAKERA_UNLIT
      diffuseColor.rgb = kakeraToLinear(min(diffuseColor.rgb + kakeraGlow, 1.0));
    #endif`,
  emissivemap_fragment: /* glsl */ `
    #if defined(USE_EMISSIVEMAP) && !defined(KAKERA_LINEAR_EMISSIVE_MAP)
      totalEmissiveRadiance *= kakeraToLinear(texture2D(emissiveMap, vEmissiveMapUv).rgb);
    #else
      $&
    #endif
    totalEmissiveRadiance += kakeraToLinear(kakeraGlow);`,
  // three.js scales the thickness by the object's matrix, and here each piece has its own.
  transmission_fragment: /* glsl */ `
    #define modelMatrix mat4(vKakeraAlphaAndScale.y)
    $&
    #undef modelMatrix`,
  opaque_fragment: /* glsl */ `
    #if defined(KAKERA_RIM_GLASS)
      diffuseColor.a *= mix(1.0 - abs(dot(normal, geometryViewDir)), 1.0, kakeraValues.z);
      // What glass mirrors is as bright as ever, however clear it is.
      outgoingLight += totalSpecular * (vKakeraTint.a / max(diffuseColor.a, 0.1) - 1.0);
    #elif defined(KAKERA_PARTICLE)
      outgoingLight -= totalSpecular;
    #elif defined(KAKERA_BANDED)
      float kakeraSunward = 0.5 + 0.5 * dot(normal, mat3(viewMatrix) * kakeraToSun);
      float kakeraTop = kakeraValues.w - 1.0;
      float kakeraBand = kakeraTop > 0.0 ? min(floor(kakeraSunward * (kakeraValues.w + 0.6)) / kakeraTop, 1.0) : 1.0;
      vec3 kakeraShade = mix(vec3(${bandShades.dark.join()}), vec3(${bandShades.bright}), kakeraBand);
      outgoingLight = kakeraToLinear(kakeraToSrgb(diffuseColor.rgb) * kakeraShade + kakeraToSrgb(totalEmissiveRadiance));
    #endif
    #ifdef KAKERA_OPAQUE
      diffuseColor.a = 1.0;
    #endif
    $&`,
};

const shadowEdits: Edits = {
  common: shared,
  alphatest_fragment: /* glsl */ `
    diffuseColor.a *= vKakeraAlphaAndScale.x;
    $&
    #ifndef KAKERA_OPAQUE
      #ifdef KAKERA_GLASS
        diffuseColor.a *= ${glassShadow};
      #endif
      if (diffuseColor.a * vKakeraTint.a <= fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)))) discard;
    #endif`,
};

function edited(source: string, edits: Edits): string {
  return Object.entries(edits).reduce((text, [chunk, edit]) => text.replace(`#include <${chunk}>`, edit), source);
}

function extend<T extends THREE.Material>(material: T, flags: Record<string, unknown>, edits: Edits, uniforms: Uniforms): T {
  const names = Object.keys(flags).filter((name) => flags[name]);
  const defines = names.map((name) => `#define KAKERA_${name}\n`).join('');
  material.customProgramCacheKey = (): string => `kakera ${defines}`;
  material.onBeforeCompile = (shader): void => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = defines + edited(shader.vertexShader, vertexEdits);
    shader.fragmentShader = defines + edited(shader.fragmentShader, edits);
  };
  return material;
}

function stockMaterial({ look }: Variant, maps: Maps): StockMaterial {
  const map = maps.base ?? null;
  if (look === 'unlit') {
    return new THREE.MeshBasicMaterial({ map });
  }
  const fields = {
    map,
    normalMap: maps.normal ?? null,
    // Without tangents, glTF's normal maps need this, as in GLTFLoader.
    normalScale: new THREE.Vector2(1, -1),
    metalnessMap: maps.metalRoughness ?? null,
    roughnessMap: maps.metalRoughness ?? null,
    emissiveMap: maps.emissive ?? null,
    aoMap: maps.occlusion ?? null,
  };
  return look === 'refracting'
    ? new THREE.MeshPhysicalMaterial({ ...fields, transmissionMap: maps.transmission ?? null })
    : new THREE.MeshStandardMaterial(fields);
}

export const glslShaders: Shaders = {
  makeMaterials(variant, maps, uniforms): Materials {
    const { look, onHud, hasSolidPoses } = variant;
    const opaque = { OPAQUE: variant.blend === 'opaque' };
    const flags = {
      ...opaque,
      [look.toUpperCase()]: true,
      ON_HUD: onHud,
      FLATTENED: hasSolidPoses,
      IN_PIXELS: onHud && !hasSolidPoses,
      PREMULTIPLIED_MAP: maps.base?.premultiplyAlpha,
      ROWS_FROM_BOTTOM: maps.base && isRendered(maps.base),
      LINEAR_MAP: samplesLinear(maps.base),
      LINEAR_EMISSIVE_MAP: samplesLinear(maps.emissive),
    };
    // The HUD has a depth range of its own, which the camera's logarithm does not fit.
    const edits = onHud ? { ...colorEdits, logdepthbuf_fragment: '' } : colorEdits;
    const shadowFlags = { ...opaque, GLASS: isGlass(variant) };
    return {
      color: extend(stockMaterial(variant, maps), flags, edits, uniforms),
      depth: extend(new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }), shadowFlags, shadowEdits, uniforms),
      distance: extend(new THREE.MeshDistanceMaterial(), shadowFlags, shadowEdits, uniforms),
    };
  },

  makeFarPlane: () =>
    new THREE.ShaderMaterial({
      vertexShader: `void main() { gl_Position = vec4(position.xy, ${isDepthReversed} ? 0.0 : 1.0, 1.0); }`,
      fragmentShader: 'void main() { gl_FragColor = vec4(0.0); }',
    }),
};
