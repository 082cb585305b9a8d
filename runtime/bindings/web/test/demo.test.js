// Uses the demo site as a visitor does. editor.test.js checks its pictures of the gallery.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { exportScenes, galleryNames, launch, newPage, scratch, write, writeSound } from './browser.js';
import { chiming, flatPicture, plainSky, scenes } from './scenes.js';

write('scenes/flat.png', flatPicture);
writeSound('scenes/tone.wav');
await exportScenes({ tones: chiming('tone.wav'), counters: scenes.counters, under: scenes.under, over: scenes.over, golem: scenes.golem });
write('skies/dusk.hdr', plainSky);
const browser = await launch();
after(() => browser.close());

const settled = (page) => page.locator('main[aria-busy=false]').waitFor();

async function visit(viewport, link, prepare = () => {}) {
  const page = await newPage(browser, viewport);
  await prepare(page);
  await page.goto(`http://localhost/index.html${link}`);
  await settled(page);
  return page;
}

const page = await visit({ width: 800, height: 500 }, '#ui-flight@0.25');
const own = (name) => join(scratch, 'own', name);
const beside = ['', 'preview/'].flatMap((folder) => readdirSync(own(folder)).filter((name) => /\.(png|glb|wav)$/.test(name)).map((name) => folder + name));
const file = (path, name = path.replace(/.*\//, '')) => ({ name, mimeType: 'text/plain', buffer: readFileSync(own(path)) });
const text = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

async function pick(files, title) {
  await page.setInputFiles('#files', files);
  await page.locator('#title').getByText(title, { exact: true }).waitFor();
  await settled(page);
}

const playOwn = (name) => pick([`${name}.kfx.json`, ...beside].map((path) => file(path)), name);

/** Drags the slider, and returns the colour that is then drawn at a place, given as fractions of the picture. */
function scrub(to, seconds, [x, y] = [0, 0]) {
  return to.evaluate(
    async (all) => {
      const slider = Object.assign(document.querySelector('#time'), { value: all.seconds });
      ['input', 'change'].forEach((name) => slider.dispatchEvent(new Event(name)));
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector('canvas');
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(canvas, -Math.round(all.x * canvas.width), -Math.round(all.y * canvas.height));
      return [...pen.getImageData(0, 0, 1, 1).data];
    },
    { seconds, x, y },
  );
}

test('a link opens a preset at a paused moment, and it can be played, scrubbed and replayed', async () => {
  assert.equal(await page.locator('#gallery a').count(), galleryNames.length);
  assert.match(await page.locator('[aria-current=true]').innerText(), /ui flight/i);
  assert.match(await page.locator('#clock').innerText(), /^0\.25 /);
  await scrub(page, 0.5);
  assert.match(page.url(), /#ui-flight@0\.5$/);
  assert.match(await page.locator('#clock').innerText(), /^0\.50 /);
  await page.getByLabel('Replay').click();
  await page.waitForFunction(() => document.querySelector('#time').value < 0.5);
  await page.waitForFunction(() => document.querySelector('#time').value > 0.5);
  await page.getByLabel('Pause').click();
  const stopped = await page.locator('#time').inputValue();
  await page.waitForTimeout(300);
  assert.equal(await page.locator('#time').inputValue(), stopped);
});

test('it says that it is loading', async () => {
  let answer;
  await page.route('**/coin-shower.kfx.json', (route) => (answer = () => route.fallback()), { times: 1 });
  const asked = page.waitForRequest('**/coin-shower.kfx.json');
  await page.getByRole('link', { name: 'coin shower' }).click();
  await asked;
  await page.getByText('Loading').waitFor();
  await answer();
  await page.getByText('Loading').waitFor({ state: 'hidden' });
});

test('each counter gets its own payout, at its own anchor, and flashes when it is hit', async () => {
  await playOwn('counters');
  await scrub(page, 100);
  assert.deepEqual(await page.locator('#hud output').allTextContents(), ['50', '3']);
  const { height } = await page.locator('canvas').boundingBox();
  const badge = [0.5, 100 / 1080];
  assert.ok((await scrub(page, 0.001, badge))[0] > 200);
  assert.ok((await scrub(page, 0.002, [0.5, 1 - badge[1]]))[0] > 200);
  assert.deepEqual(await page.locator('#hud output').allTextContents(), ['0', '0']);
  const above = [0.5, badge[1] - Math.round((56 * height) / 1080) / height];
  assert.ok((await scrub(page, 1.01, above))[0] > 40 + (await scrub(page, 0.01, above))[0]);
});

test('it is silent until the visitor turns the sound on', async () => {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.pitches = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.pitches.push(this.playbackRate.value);
      start.call(this);
    };
  });
  await playOwn('tones');
  await page.waitForFunction(() => document.querySelector('#hud output').value === '60');
  await page.getByLabel('Pause').click();
  assert.deepEqual(await page.evaluate(() => window.pitches), []);
  await page.getByLabel('Sound').click();
  await page.getByLabel('Replay').click();
  await page.waitForFunction(() => window.pitches.length >= 6);
  await page.getByLabel('Sound').click();
  assert.match(String(await page.evaluate(() => window.pitches)), /^1,2,4,4,4,4/);
});

test('a coin passes over the counter or under it, as its flight says', async () => {
  const onBadge = [0.5 + 0.008, 0.5 + 0.02];
  await playOwn('over');
  assert.ok((await scrub(page, 100, onBadge))[0] > 150);
  await playOwn('under');
  assert.deepEqual(await scrub(page, 100, onBadge), [0, 0, 255, 255]);
});

test('a preset with a comment and a loud name is found among other files, and its title stays text', async () => {
  const title = '<img src=x onerror="throw 1">';
  const preset = JSON.stringify({ ...JSON.parse(readFileSync(own('golem.kfx.json'))), title }).replace('{', '{ // Mine\n');
  const models = beside.map((path) => file(path, path.replace(/.*\//, '').toUpperCase()));
  await pick([text('a.json', '{}'), text('MINE.KFX.JSON', preset), ...models], title);
  assert.equal(await page.locator('#notes').innerText(), '');
  assert.deepEqual(page.faults.splice(0), []);
});

test('a folder can be dropped, and each preset in it is listed', async () => {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 250, data: { items: [], files: [own('')], dragOperationsMask: 1 } });
  }
  await page.locator('#title').getByText('counters').waitFor();
  assert.equal(await page.locator('#own a').count(), 5);
  assert.equal(await page.locator('#notes').innerText(), '');
});

test('each failure is an error that names its cause, and goes when a preset next plays', async () => {
  const error = page.getByRole('alert');
  const model = beside.find((name) => name.endsWith('.glb'));
  const failures = [
    [[file('counters.kfx.json')], /picture coin-\w+\.png .*not among the files/],
    [[file('golem.kfx.json'), ...beside.filter((name) => name !== model).map((path) => file(path))], /model golem-\w+\.glb .*not among/],
    [[file('over.kfx.json'), text(beside.find((name) => name.startsWith('coin')), 'junk')], /coin-\w+\.png .*damaged/],
    [[text('cut.kfx.json', '{"format": ')], /cut\.kfx\.json .*Line 1, column/],
    [[text('a.kscene', '{}')], /That is a scene/],
  ];
  for (const [files, message] of failures) {
    await page.setInputFiles('#files', files);
    await error.getByText(message).waitFor();
  }
  const [red, green] = (await error.evaluate((box) => getComputedStyle(box).backgroundColor)).match(/\d+/g);
  assert.ok(red > 2 * green);
  await playOwn('over');
  assert.ok(!(await error.isVisible()));
  await page.getByLabel('Pause').click();
});

test('a page without WebGL, its runtime or its script says so', async () => {
  const causes = [
    [/WebGL 2/, (other) => other.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))],
    [/kakera\.wasm.*404/, (other) => other.missing.push(/wasm$/)],
    [/demo\.js/, (other) => other.missing.push(/demo\.js$/)],
  ];
  for (const [message, prepare] of causes) {
    const other = await visit({ width: 500, height: 400 }, '', prepare);
    assert.match(await other.getByRole('alert').innerText(), message);
    await other.close();
  }
});

test('it fills a phone, with the counter in the picture and the gallery a tap away', async () => {
  await playOwn('counters');
  await page.setViewportSize({ width: 390, height: 780 });
  const { width, height } = await page.locator('canvas').boundingBox();
  assert.ok(width === 390 && height > 600);
  assert.ok((await scrub(page, 0.01, [0.5, (100 * (390 / 1080)) / height]))[0] > 200);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  await page.getByRole('button', { name: 'Gallery' }).click();
  assert.ok(await page.getByRole('link', { name: 'coin shower' }).isVisible());
});
