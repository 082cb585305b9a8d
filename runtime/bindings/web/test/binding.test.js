import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { startKakera } from 'kakera-runtime';
import * as editor from './browser.js';

const wasm = readFileSync(new URL(import.meta.resolve('kakera-runtime/kakera-full.wasm')));
const kakera = await startKakera(wasm);
const bytes = readFileSync(new URL('../../../../tests/released/v1/everything.kfx.json', import.meta.url));
const view = { position: [0, 1, 6], rotation: [0, 0, 0, 1], viewport: [1280, 720] };

test('every function of the C API is bound', () => {
  const header = readFileSync(new URL('../../../include/kakera/kakera.h', import.meta.url), 'utf8');
  const bound = WebAssembly.Module.exports(new WebAssembly.Module(wasm)).map(({ name }) => name);
  // A preset's lists are arrays here, which have indexOf.
  assert.deepEqual(header.match(/kakera_\w+(?=\()/g).filter((name) => !bound.includes(name)), ['kakera_preset_find']);
});

test('the smaller module names the one that breaks meshes', async () => {
  const smaller = await startKakera(readFileSync(new URL(import.meta.resolve('kakera-runtime/kakera.wasm'))));
  assert.throws(() => smaller.load(bytes).play().shards(0).breakShard(0), { message: /kakera-full\.wasm/ });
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

function started(options) {
  const preset = kakera.load(bytes);
  const instance = preset.play(options);
  instance.setView(view);
  preset.points.forEach((_, index) => instance.setPoint(index, { position: [0, 0, 0] }));
  return { preset, instance, frame: instance.makeFrame(), crate: preset.actors.indexOf('crate') };
}

const drawsOf = (frame) => Array.from({ length: frame.drawCount }, (_, index) => frame.draw(index));

test('it tells its version, and what a preset offers', () => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
  assert.equal(`${kakera.version.major}.${kakera.version.minor}.${kakera.version.patch}`, version);
  const { preset } = started();
  assert.ok(preset.events.includes('broke'));
  assert.deepEqual(preset.models, preset.actors.map(() => ''));
  const named = (name) => preset.parameters.find((each) => each.name === name);
  const { bounce } = JSON.parse(bytes).actors.find(({ name }) => name === 'crate').effects.find(({ name }) => name === 'explode');
  assert.deepEqual(named('crate.explode.bounce'), { name: 'crate.explode.bounce', type: 'number', low: 0, high: 1, value: bounce, choices: [] });
  assert.ok(named('crate.explode.motion').choices.includes('host'));
});

test('a break is a latch, and a reset plays it again', () => {
  const { instance } = started();
  const latches = instance.latches(100);
  const broke = instance.skip().find(({ name }) => name === 'broke');
  assert.ok(latches.some(({ time }) => time === broke.time));
  assert.deepEqual(instance.latches(100), []);
  instance.reset();
  assert.deepEqual(instance.skip().find(({ name }) => name === 'broke'), broke);
});

test('draws use the meshes that were listed, and bounds follow the conventions', () => {
  const [metres, centimetres] = [{}, { unitsPerMetre: 100 }].map((options) => {
    const { instance, frame } = started({ ...options, overrides: { 'loot.flight.start': 50 } });
    const meshes = new Map(instance.meshes().map((mesh) => [mesh.id, mesh]));
    instance.advance(1);
    frame.update(view);
    for (const draw of drawsOf(frame).filter(({ meshId }) => meshId !== 0)) {
      assert.deepEqual(draw.indices, meshes.get(draw.meshId).indices);
      assert.equal(draw.materials[0].ior, 1.5);
    }
    return frame.bounds();
  });
  assert.ok(Math.abs(centimetres.low[0] / metres.low[0] - 100) < 0.1);
  assert.equal(kakera.conventionsFor('unreal').axes, 'left_handed_z_up');
});

test('a mesh broken at run time plays, and the game can place its bodies', () => {
  const baked = started();
  const whole = baked.instance.shards(baked.crate);
  const shards = kakera.breakMesh(whole.mesh(), { shards: 300 });
  assert.ok(shards.count > whole.count && shards.shard(0).hull.length >= 12 && whole.breakShard(0).count > 1);
  const { instance, frame, crate } = started({ shards: { crate: shards }, overrides: { 'crate.explode.motion': 'host' } });
  assert.deepEqual(instance.bodies(crate), []);
  instance.advance(1);
  const bodies = instance.bodies(crate);
  assert.equal(bodies.length, shards.count);
  instance.placeBodies(crate, bodies.map(({ pose }) => ({ ...pose, position: [0, 500, 0] })));
  frame.update(view);
  assert.ok(frame.bounds().high[1] > 499);
});

test('a pose is rounded to its steps, and hysteresis holds it', () => {
  const yawed = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
  const hysteresis = { margin: 10 };
  for (const degrees of [80, 40]) {
    const pose = { position: [0, 0, 0], rotation: yawed(degrees), scale: [1, 1, 1] };
    const rounded = kakera.quantize(pose, { yawStep: 90, viewSpace: false }, view, hysteresis);
    assert.ok(Math.abs(rounded.pose.rotation[1] - yawed(90)[1]) < 1e-6);
  }
  assert.ok(Math.abs(kakera.lookAt(view, [-1, 1, 6]).rotation[1] - yawed(90)[1]) < 1e-6);
  const snapped = kakera.snapView({ ...view, position: [0.26, 0, 6], orthoHeight: 9, pixelSize: 8 });
  assert.ok(Math.abs(snapped.position[0] - 0.3) < 1e-6);
});

test('a rigged model takes hits, a clip time and bones', async () => {
  await editor.kakera('export', join(editor.root, 'tests/hosts/golem.kscene'), '-o', 'golem.kfx.json');
  const golem = readFileSync(join(editor.scratch, 'golem.kfx.json'));
  const instance = kakera.load(golem).play({ overrides: { 'subject.explode.own_hits': false } });
  instance.setPoint(0, { position: [0, 0, 0] });
  instance.advance(0);
  const place = () => instance.shardState(0, 0).pose.position;
  const before = place();
  instance.setClipTime(0, 0.4);
  assert.notDeepEqual(place(), before);
  const lifted = instance.bones(0).map(() => ({ position: [0, 10, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] }));
  instance.setBones(0, lifted);
  assert.ok(place()[1] > 10);
  const hit = { time: 0, position: [0, 10.5, 0], direction: [0, 0, -1], radius: 4, strength: 1 };
  assert.throws(() => instance.addHit({ ...hit, radius: NaN }), { code: 'argument', message: /radius/ });
  instance.addHit(hit);
  assert.deepEqual([instance.hits(), instance.shardState(0, 0).loose], [[hit], true]);
  instance.removeHitsAfter(-1);
  assert.deepEqual([instance.hits(), instance.shardState(0, 0).loose], [[], false]);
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
