import * as THREE from 'three';
import type { Vec2 } from '../src/index.js';
import type { Stage } from './preview.js';

const fragmentShader = /* glsl */ `
  uniform sampler2D small;
  uniform vec3 cells; // It holds the picture's centre and the size of a pixel.
  uniform vec4 outline;
  uniform bool overBackdrop, banded;
  #if COLORS > 0
    uniform vec3 palette[COLORS];
  #endif

  vec4 smallAt(ivec2 cell) { return texelFetch(small, clamp(cell, ivec2(0), textureSize(small, 0) - 1), 0); }

  vec3 inPalette(vec3 color) {
    vec3 best = color;
    #if COLORS > 0
      float least = 100.0;
      for (int i = 0; i < COLORS; i++) {
        float away = dot((palette[i] - color) * (palette[i] - color), vec3(0.3, 0.55, 0.15));
        best = away < least ? palette[i] : best;
        least = min(away, least);
      }
    #endif
    return best;
  }

  void main() {
    ivec2 cell = ivec2(floor((gl_FragCoord.xy - cells.xy) / cells.z)) + textureSize(small, 0) / 2;
    vec4 own = smallAt(cell);
    own.a = min(own.a, 1.0);
    vec3 light = overBackdrop ? own.rgb / max(own.a, 0.01) : own.rgb;
    #ifdef TONE_MAPPING
      // Bands keep the artist's own colours.
      light = mix(toneMapping(light), light, banded ? (overBackdrop ? 1.0 : own.a) : 0.0);
    #endif
    vec4 shown = vec4(linearToOutputTexel(vec4(light, 1.0)).rgb, overBackdrop ? own.a : 1.0);
    float beside = max(max(smallAt(cell + ivec2(1, 0)).a, smallAt(cell - ivec2(1, 0)).a),
                       max(smallAt(cell + ivec2(0, 1)).a, smallAt(cell - ivec2(0, 1)).a));
    if (own.a < 0.5 && beside > 0.9) {
      float cover = outline.a * (1.0 - own.a);
      shown.a = min(shown.a + cover, 1.0);
      shown.rgb = mix(shown.rgb, outline.rgb, cover / max(shown.a, 1e-4));
    }
    gl_FragColor = vec4(inPalette(shown.rgb), shown.a);
  }`;

const channelsOf = (color: string): number[] => (color.match(/\w\w/g) ?? []).map((digits) => parseInt(digits, 16) / 255);

/** An even count of large pixels keeps their grid on the picture's centre, which is where the runtime snaps from. */
export const coveredSize = (viewport: Vec2, pixelSize: number): Vec2 =>
  viewport.map((side) => 2 * pixelSize * Math.ceil(side / (2 * pixelSize))) as Vec2;

/** Shows one layer drawn small, enlarged without smoothing, with an outline and a palette. */
export class PixelArt extends THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial> {
  private readonly target = new THREE.WebGLRenderTarget(2, 2, { type: THREE.HalfFloatType });

  constructor(stage: Stage, palette: string[], renderOrder: number) {
    const [red, green, blue, alpha = 1] = channelsOf(stage.outline_color);
    const uniforms = {
      small: { value: null },
      cells: { value: new THREE.Vector3() },
      outline: { value: new THREE.Vector4(red, green, blue, stage.outline ? alpha : 0) },
      overBackdrop: { value: false },
      banded: { value: stage.light_bands > 0 },
      palette: { value: palette.flatMap(channelsOf) },
    };
    const vertexShader = 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }';
    const defines = { COLORS: palette.length };
    super(
      new THREE.PlaneGeometry(2, 2),
      new THREE.ShaderMaterial({ uniforms, defines, vertexShader, fragmentShader, transparent: true, depthTest: false }),
    );
    Object.assign(this, { renderOrder, frustumCulled: false });
  }

  /** Renders what is visible of the scene, for this mesh to show. Only the stage's surroundings fill the picture. */
  renderSmall(
    renderer: THREE.WebGLRenderer,
    scene: THREE.Scene,
    camera: THREE.PerspectiveCamera | THREE.OrthographicCamera,
    [width, height]: Vec2,
    pixelSize: number,
    fillsPicture: boolean,
  ): void {
    const [wide, high] = coveredSize([width, height], pixelSize);
    const { background } = scene;
    const { uniforms } = this.material;
    uniforms.small.value = this.target.texture;
    uniforms.cells.value.set(width / 2, height / 2, pixelSize);
    uniforms.overBackdrop.value = !fillsPicture;
    this.target.setSize(wide / pixelSize, high / pixelSize);
    camera.setViewOffset(width, height, (width - wide) / 2, (height - high) / 2, wide, high);
    scene.background = null;
    renderer.setRenderTarget(this.target);
    renderer.setClearAlpha(0);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    renderer.setClearAlpha(1);
    scene.background = background;
    camera.clearViewOffset();
  }

  dispose(): void {
    [this.target, this.geometry, this.material].forEach((each) => each.dispose());
  }
}
