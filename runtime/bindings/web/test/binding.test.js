import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { startKakera } from 'kakera-runtime';

const wasm = readFileSync(new URL(import.meta.resolve('kakera-runtime/kakera.wasm')));
const kakera = await startKakera(wasm);
const bytes = readFileSync(new URL('../../../../tests/released/v1/everything.kfx.json', import.meta.url));
const view = { position: [0, 1, 6], rotation: [0, 0, 0, 1], viewport: [1280, 720] };

test('the module and its scripts are at most 150 KB gzipped', () => {
  const scripts = ['index', 'module', 'values', 'instance', 'frame'].map((name) =>
    readFileSync(new URL(`../dist/${name}.js`, import.meta.url)),
  );
  assert.ok(gzipSync(Buffer.concat([wasm, ...scripts])).length <= 150_000);
});

test('faults give a code and a reason', () => {
  assert.throws(() => kakera.load(bytes.subarray(0, 500)), { code: 'preset', message: /Line \d+/ });
  const instance = kakera.load(bytes).play({ overrides: { 'crate.explode.bounce': 7 } });
  assert.match(instance.problems[0], /bounce.*from 0 to 1/);
  assert.throws(() => instance.setAnchor(9, [0, 0]), { code: 'argument', message: /anchor 9/ });
  assert.throws(() => instance.makeFrame().draw(0), { code: 'argument' });
  instance.free();
  instance.free();
  assert.throws(() => instance.advance(0), { code: 'null', message: /instance/ });
});

test('inputs and overrides reach the effect', () => {
  const preset = kakera.load(bytes);
  const instance = preset.play({ seed: 1, overrides: { 'loot.flight.payout': 77 } });
  preset.points.forEach((_, index) => instance.setPoint(index, { position: [0, 0, 0] }));
  instance.setHit({ position: [1, 2, 3], direction: [0, 1, 0] });
  instance.setFloor(null);
  const events = instance.skip();
  assert.deepEqual(events.find(({ name }) => name === 'broke').position, [1, 2, 3]);
  const paid = events.filter(({ name, actor }) => name === 'arrived' && actor === 'loot');
  assert.equal(paid.reduce((sum, { value }) => sum + value, 0), 77);
});

test('1,000 plays leak nothing', () => {
  const play = () => {
    const preset = kakera.load(bytes);
    const instance = preset.play({ overrides: { 'crate.explode.bounce': 0.5 } });
    const frame = instance.makeFrame();
    instance.advance(1);
    frame.update(view);
    assert.ok(frame.flatten(0).length > 0);
    [preset, instance, frame].forEach((handle) => handle.free());
  };
  play();
  const before = kakera.memoryBytes;
  Array.from({ length: 1000 }, play);
  assert.equal(kakera.memoryBytes, before);
});
