import * as THREE from 'three';
import { startKakera, type Vec2 } from '../src/index.js';
import { Show, type Finder } from './show.js';

const element = <T extends HTMLElement>(selector: string): T => document.querySelector<T>(selector) as T;
const canvas = element<HTMLCanvasElement>('canvas');
const hud = element('#hud');
const message = element('#message');

const kakera = await startKakera();
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const scene = new THREE.Scene();
scene.background = new THREE.Color('#2c3147');
scene.fog = new THREE.Fog('#2c3147', 6, 22);
const sun = new THREE.DirectionalLight('#fff4e0', 1.8);
sun.position.set(4, 8, 5);
scene.add(new THREE.GridHelper(60, 60, '#6a7396', '#4a5170'), new THREE.HemisphereLight('#dfe8ff', '#554', 1.8), sun);

let show: Show | undefined;
let started = 0;
let requests = 0;

async function play(text: Promise<string>, find: Finder): Promise<void> {
  const request = ++requests;
  let next: Show | undefined;
  try {
    next = new Show(kakera, await text, canvas.clientWidth / canvas.clientHeight);
    await next.loadAssets(find);
    if (request === requests) {
      [show, next] = [next, show];
      scene.add(show.object);
      message.textContent = [show.title, ...show.preset.warnings].join('\n');
      restart(show);
    }
  } catch (fault) {
    message.textContent = fault instanceof Error ? fault.message : 'A picture or a model could not be read.';
  }
  next?.free();
}

function restart({ preset, instance, corners }: Show): void {
  started = performance.now();
  instance.seek(-1);
  hud.replaceChildren(
    ...preset.anchors.map((name, index) => {
      const counter = Object.assign(document.createElement('div'), { title: name, className: corners[index] });
      counter.append(document.createElement('i'), Object.assign(document.createElement('span'), { textContent: '0' }));
      return counter;
    }),
  );
}

function capture({ camera }: Show): THREE.Texture {
  renderer.render(scene, camera);
  const copy = new OffscreenCanvas(canvas.width, canvas.height);
  copy.getContext('2d')?.drawImage(canvas, 0, 0);
  return Object.assign(new THREE.CanvasTexture(copy), { flipY: false });
}

renderer.setAnimationLoop(() => {
  const playing = show;
  if (!playing) {
    return;
  }
  if (performance.now() - started > 1000 * playing.instance.duration + 800) {
    restart(playing);
  }
  const { left, top, width, height } = canvas.getBoundingClientRect();
  if (canvas.width !== Math.floor(width * devicePixelRatio) || canvas.height !== Math.floor(height * devicePixelRatio)) {
    renderer.setDrawingBufferSize(width, height, devicePixelRatio);
  }
  const anchors = [...hud.querySelectorAll('i')].map((icon): Vec2 => {
    const box = icon.getBoundingClientRect();
    return [box.left + box.width / 2 - left, box.top + box.height / 2 - top];
  });
  const counter = [...hud.querySelectorAll('span')].at(-1);
  for (const event of playing.advance((performance.now() - started) / 1000, [width, height], anchors, () => capture(playing))) {
    if (event.name === 'arrived' && counter) {
      counter.textContent = String(Number(counter.textContent) + event.value);
    }
  }
  renderer.render(scene, playing.camera);
});

const names = (await (await fetch('gallery/list.txt')).text()).split('\n').filter(Boolean);
const buttons = names.map((name) => Object.assign(document.createElement('button'), { textContent: name }));
const mark = (chosen?: HTMLElement): void => buttons.forEach((each) => (each.ariaCurrent = String(each === chosen)));
buttons.forEach((button, index) => {
  button.onclick = (): void => {
    mark(button);
    const text = fetch(`gallery/${names[index]}.kfx.json`).then((response) => response.text());
    void play(text, (path) => (path ? `gallery/${path.replace('sample:', '')}` : undefined));
  };
});
element('#gallery').append(...buttons);
buttons[names.indexOf('loot-burst')].click();

document.ondragover = (event): void => event.preventDefault();
document.ondrop = (event): void => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  const preset = files.find(({ name }) => name.endsWith('.json'));
  if (!preset) {
    message.textContent = 'None of those is a .kfx.json file.';
    return;
  }
  mark();
  const addresses = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  void play(preset.text(), (path) => addresses.get(path.split(/[/:]/).at(-1) ?? '')).finally(() => {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  });
};
