// Feedback and sounds in a three.js game.
/* global game, THREE, kakera, adapter */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { exportScenes, launch, openGame, scratch, write, writeSound } from './browser.js';
import { chiming, flatPicture, scenes } from './scenes.js';

const endings = ['wav', 'ogg', 'mp3', 'flac'];
write('scenes/flat.png', flatPicture);
endings.forEach((ending) => writeSound(`scenes/tone.${ending}`));
await exportScenes({ jolt: scenes.jolt, ...Object.fromEntries(endings.map((ending) => [ending, chiming(`tone.${ending}`)])) });
const browser = await launch();
after(() => browser.close());
const page = await openGame(browser);

await page.evaluate(async () => {
  const own = (window.own = await game.start());
  /** Plays frames of 1/64 s as the manual's loop does, and returns what `watch` sees in each. */
  window.playFrames = (count, mixer, effects, watch = () => mixer.timeScale) =>
    Array.from({ length: count }, () => {
      const seconds = mixer.tick(1 / 64);
      return mixer.shake(own.camera, () => {
        effects.forEach((effect) => effect.update(seconds, own.camera, own.renderer));
        return watch();
      });
    });
});

async function run(script, argument) {
  const result = await page.evaluate(script, argument);
  assert.deepEqual(page.faults.splice(0), []);
  return result;
}

test('a hit-stop holds the clock for its own length, and only when it is asked for', async () => {
  const found = await run(async () => {
    const asset = await window.own.load('jolt');
    return [true, false].map((asked) => {
      const mixer = new adapter.FeedbackMixer();
      const effect = Object.assign(asset.spawn(), { feedback: asked ? mixer : null });
      return [window.playFrames(64, mixer, [effect]).filter((scale) => scale === 0).length, effect.time];
    });
  });
  assert.deepEqual(found, [[32, 0.5], [0, 1]]);
});

test('several effects add their shakes and take the slowest clock, and the camera is put back exactly', async () => {
  const { during, before, afterward } = await run(async () => {
    const { camera } = window.own;
    camera.rotation.set(0, 7, 0);
    const state = () => [camera.position.toArray(), camera.rotation.toArray(), camera.fov, [...camera.projectionMatrix.elements]];
    const [before, home] = [state(), camera.position.clone()];
    const asset = await window.own.load('jolt');
    const mixer = new adapter.FeedbackMixer();
    const effects = [[0.5, false], [0.25, false], [0.75, true]].map(([scale, reducedMotion]) =>
      Object.assign(asset.spawn({ reducedMotion, overrides: { 'jolt.stop.time_scale': scale } }), { feedback: mixer }),
    );
    const watch = () => [mixer.timeScale, camera.fov, ...camera.worldToLocal(home.clone()).toArray()].map((each) => Math.round(100 * each) / 100 + 0);
    return { during: window.playFrames(30, mixer, effects, watch).at(-1), before, afterward: state() };
  });
  assert.deepEqual(during, [0.25, 30, -0.8, 0, 0]);
  assert.deepEqual(afterward, before);
});

test('an effect that is released, freed, finished or left alone asks for nothing more', async () => {
  const found = await run(async () => {
    const endings = [
      (effect) => effect.release(),
      (effect, asset) => asset.dispose(),
      (effect) => effect.update(10, window.own.camera, window.own.renderer, 10),
      (effect, asset, mixer) => mixer.tick(0),
    ];
    const results = [];
    for (const end of endings) {
      const asset = await window.own.load('jolt');
      const mixer = new adapter.FeedbackMixer();
      const effect = Object.assign(asset.spawn(), { feedback: mixer });
      const stopped = window.playFrames(25, mixer, [effect]).at(-1);
      end(effect, asset, mixer);
      results.push([stopped, mixer.tick(1), mixer.cameraOffset.length()]);
    }
    return results;
  });
  assert.deepEqual(found, Array(4).fill([0, 1, 0]));
});

test('an element swells by the largest pulse on top of its own scale, and goes back', async () => {
  const { widths, paid } = await run(async () => {
    document.body.append(window.own.renderer.domElement);
    const purse = document.body.appendChild(document.createElement('div'));
    purse.style.cssText = 'width: 50px; height: 50px; scale: 2';
    const asset = await window.own.load('wav');
    const mixer = new adapter.FeedbackMixer();
    const effects = [1, 2].map(() => Object.assign(asset.spawn(), { feedback: mixer }).bind('coin', purse));
    const widths = window.playFrames(64, mixer, effects, () => purse.getBoundingClientRect().width);
    return { widths, paid: effects[0].instance.feedback().anchors };
  });
  assert.deepEqual([widths[0], widths.at(-1)], [100, 100]);
  assert.ok(Math.max(...widths) > 125 && Math.max(...widths) <= 128.01, String(widths));
  assert.ok(widths.slice(28).filter((width) => width > 100).length > 12, 'the last pulse dies away');
  assert.deepEqual(paid, [{ scale: 1, arrivals: 6, paid: 60 }]);
});

for (const ending of endings) {
  test(`a sound from a ${ending} file is heard at its volume and pitch, on no more than its voices`, async () => {
    const { peak, crossings } = await run(async (name) => {
      const context = new OfflineAudioContext(1, 8000, 16000);
      const effect = (await adapter.loadEffect(`own/${name}.kfx.json`, { kakera, audio: context.destination })).spawn();
      effect.update(1, new THREE.PerspectiveCamera(), window.own.renderer);
      effect.release();
      const samples = (await context.startRendering()).getChannelData(0).subarray(4000);
      return { peak: Math.max(...samples), crossings: samples.filter((each, index) => each > 0 && samples[index - 1] <= 0).length };
    }, ending);
    // The last two plays are left. Each has half of the tone's 1/8, two octaves above its 440 Hz, for a quarter of a second.
    assert.ok(Math.abs(peak - 0.125) < 0.012 && Math.abs(crossings - 440) <= 2, `${peak} ${crossings}`);
  });
}

test('a sound that cannot be decoded is named, and without audio none is fetched', async () => {
  const file = JSON.parse(readFileSync(join(scratch, 'own/ogg.kfx.json'))).actors[0].effects.at(-1).file;
  write(`own/${file}`, 'junk');
  const [message, sounds] = await run(async () => [
    await adapter.loadEffect('own/ogg.kfx.json', { kakera, audio: new OfflineAudioContext(1, 1, 16000).destination }).catch((fault) => fault.message),
    (await window.own.load('ogg')).preset.sounds,
  ]);
  assert.match(message, /The sound tone-\w+\.ogg could not be loaded: it is damaged/);
  assert.deepEqual(sounds, [{ name: 'coin.chime', path: file }]);
});
