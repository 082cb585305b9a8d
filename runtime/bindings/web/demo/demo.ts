// The page: its gallery, its transport and its messages. A link is #NAME, or #NAME@SECONDS for a paused moment.
import * as THREE from 'three';
import { startKakera, type Kakera, type Vec2 } from '../src/index.js';
import { droppedFiles, fetchFile, gallerySource, messageOf, pickedFiles, sourcesAmong, type GivenFile, type Source } from './files.js';
import { Show } from './show.js';

const element = <T extends HTMLElement>(selector: string): T => document.querySelector<T>(selector) as T;
const canvas = element<HTMLCanvasElement>('canvas');
const slider = element<HTMLInputElement>('#time');
const firstPreset = 'loot-burst';
/** An effect's last frame stays this many seconds before it plays again. */
const holdSeconds = 0.8;

/** The page is silent until the visitor asks for sound. Many voices at once must not clip, so they are compressed. */
const audio = new AudioContext();
const speaker = new DynamicsCompressorNode(audio, { threshold: -3, knee: 0, ratio: 20 });
speaker.connect(audio.destination);
void audio.suspend();

let renderer: THREE.WebGLRenderer | undefined;
let kakera: Kakera | undefined;
let show: Show | undefined;
/** This is the link of the preset that is showing. One of the visitor's own has no address. */
let current: HTMLAnchorElement | undefined;
let time = 0;
let paused = false;
let drawn = '';
let lastTick: number | undefined;
let requests = 0;

function showError(fault: unknown): void {
  element('#error').textContent = messageOf(fault).replace(/[^.]$/, '$&.');
  element('main').ariaBusy = 'false';
}

function makeRenderer(): THREE.WebGLRenderer {
  try {
    const made = new THREE.WebGLRenderer({ canvas, antialias: true });
    made.toneMapping = THREE.NeutralToneMapping;
    made.shadowMap.enabled = true;
    return made;
  } catch (cause) {
    throw new Error('This browser gives the page no WebGL 2. Turn on its graphics acceleration, or try another.', { cause });
  }
}

function viewport(): Vec2 {
  return [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(Math.round(side * Math.min(devicePixelRatio, 2)), 1)) as Vec2;
}

function draw(): void {
  const size = viewport();
  const shown = Math.min(time, show?.duration ?? 0);
  if (!show || !renderer || drawn === String([shown, size])) {
    return;
  }
  if (canvas.width !== size[0] || canvas.height !== size[1]) {
    renderer.setSize(...size, false);
  }
  show.render(renderer, shown);
  drawn = String([shown, size]);
  slider.max = String(show.duration);
  slider.value = String(shown);
  element('#clock').textContent = `${shown.toFixed(2)} / ${show.duration.toFixed(2)} s`;
}

function tick(now: number): void {
  requestAnimationFrame(tick);
  if (show && !paused && element('main').ariaBusy !== 'true') {
    // A slow frame or a hidden tab must not skip the effect.
    const seconds = Math.min((now - (lastTick ?? now)) / 1000, 0.25);
    show.playSounds(time, time + seconds);
    time += seconds;
    time = time > show.duration + holdSeconds ? 0 : time;
  }
  lastTick = now;
  try {
    draw();
  } catch (fault) {
    show = undefined;
    showError(fault);
  }
}

function setPaused(value: boolean): void {
  paused = value;
  show?.stopSounds();
  element('#pause').ariaLabel = paused ? 'Play' : 'Pause';
}

function updateAddress(): void {
  const link = current?.hash ? current.hash + (paused ? `@${Number(time.toFixed(3))}` : '') : '';
  history.replaceState(null, '', location.pathname + location.search + link);
}

function present(next: Show, link: HTMLAnchorElement, at?: number): void {
  [show, current, time, drawn, lastTick] = [next, link, at ?? 0, '', undefined];
  setPaused(at !== undefined);
  draw();
  document.querySelectorAll('nav a').forEach((each) => (each.ariaCurrent = String(each === link)));
  document.querySelectorAll<HTMLButtonElement>('footer :disabled').forEach((control) => (control.disabled = false));
  element('#title').textContent = next.preview.title || link.textContent;
  element('#description').textContent = element('#description').title = next.preview.description;
  element('#hud').replaceChildren(...next.widgets.map(({ output }) => output));
  element('#warnings').textContent = next.warnings.join('\n');
  element('#error').textContent = '';
  element('main').ariaBusy = 'false';
}

async function play(source: Source, link: HTMLAnchorElement, at?: number): Promise<void> {
  const request = ++requests;
  element('main').ariaBusy = 'true';
  element('#toggle').ariaExpanded = 'false';
  try {
    renderer ??= makeRenderer();
    kakera ??= await startKakera();
    const next = await Show.load(kakera, source, viewport(), speaker);
    if (request !== requests) {
      return next.dispose();
    }
    const last = show;
    next.compile(renderer);
    present(next, link, at);
    // It goes only now, so that the shaders that both use are not compiled again.
    last?.dispose();
  } catch (fault) {
    if (request === requests) {
      showError(fault);
    }
  }
}

function followAddress(): void {
  const [name, seconds] = (location.hash.slice(1) || firstPreset).split('@');
  const at = seconds && Number(seconds) >= 0 ? Number(seconds) : undefined;
  const link = [...document.querySelectorAll<HTMLAnchorElement>('#gallery a')].find(({ hash }) => hash === `#${name}`);
  if (link) {
    void play(gallerySource(name), link, at);
  } else {
    showError(`The gallery has no preset "${name}"`);
  }
}

async function open(files: Promise<GivenFile[]>): Promise<void> {
  try {
    const links = (await sourcesAmong(await files)).map((source) => {
      const link = Object.assign(document.createElement('a'), { href: '#', textContent: source.name });
      link.onclick = (event): void => {
        event.preventDefault();
        void play(source, link).then(updateAddress);
      };
      return link;
    });
    element('#own').replaceChildren(...links);
    links[0].click();
  } catch (fault) {
    showError(fault);
  }
}

function galleryLink(name: string): HTMLAnchorElement {
  const link = Object.assign(document.createElement('a'), { href: `#${name}` });
  link.append(
    Object.assign(document.createElement('img'), { src: `gallery/${name}.jpg`, alt: '', loading: 'lazy' }),
    Object.assign(document.createElement('span'), { textContent: name.replaceAll('-', ' ') }),
  );
  // A link to the address that the page has already would do nothing.
  link.onclick = (): void => void (link.hash === location.hash && followAddress());
  return link;
}

element('#pause').onclick = (): void => {
  setPaused(!paused);
  updateAddress();
};
element('#replay').onclick = (): void => {
  time = 0;
  setPaused(false);
  updateAddress();
};
element('#sound').onclick = (): void => {
  const on = element('#sound').ariaPressed !== 'true';
  element('#sound').ariaPressed = String(on);
  show?.stopSounds();
  (on ? audio.resume() : audio.suspend()).catch(showError);
};
slider.oninput = (): void => {
  time = slider.valueAsNumber;
  setPaused(true);
};
slider.onchange = updateAddress;
element('#toggle').onclick = (): void => {
  element('#toggle').ariaExpanded = String(element('#toggle').ariaExpanded !== 'true');
};
document.onkeydown = (event): void => {
  if (event.key === ' ' && !document.activeElement?.matches('button, [type=file]')) {
    event.preventDefault();
    element('#pause').click();
  }
};
for (const picker of document.querySelectorAll<HTMLInputElement>('[type=file]')) {
  picker.onchange = (): void => {
    void open(Promise.resolve(pickedFiles(picker.files ?? [])));
    picker.value = '';
  };
}
document.ondragenter = document.ondragover = (event): void => {
  event.preventDefault();
  document.body.classList.add('dropping');
};
document.ondragleave = (): void => document.body.classList.remove('dropping');
document.ondrop = (event): void => {
  event.preventDefault();
  document.body.classList.remove('dropping');
  if (event.dataTransfer) {
    void open(droppedFiles(event.dataTransfer));
  }
};
canvas.addEventListener('webglcontextlost', () => showError('The browser took the graphics context away. Reload the page'));
window.onhashchange = followAddress;
requestAnimationFrame(tick);

try {
  const names = (await (await fetchFile('gallery/list.txt')).text()).split('\n').filter(Boolean);
  element('#gallery').append(...names.map(galleryLink));
  followAddress();
} catch (fault) {
  showError(fault);
}
