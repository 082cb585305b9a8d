/* global game, THREE, GLTFLoader, kakera, adapter */
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { exportScenes, launch, openGame, write } from './browser.js';
import { flatPicture, scenes } from './scenes.js';

write('scenes/flat.png', flatPicture);
await exportScenes(scenes);
const browser = await launch();
after(() => browser.close());
const pages = { three: await openGame(browser), 'three-oldest': await openGame(browser, 'three-oldest') };

async function inPage(three, script, argument) {
  const result = await pages[three].evaluate(script, argument);
  assert.deepEqual(pages[three].faults.splice(0), []);
  return result;
}

const setups = [
  ['the oldest three.js with logarithmic depth', 'three-oldest', { logarithmicDepthBuffer: true }],
  ['logarithmic depth', 'three', { logarithmicDepthBuffer: true }],
  ['reversed depth', 'three', { reversedDepthBuffer: true }],
  ['WebGPURenderer with logarithmic depth', 'three', { webgpu: true, logarithmicDepthBuffer: true }],
  ['WebGPURenderer with reversed depth', 'three', { webgpu: true, reversedDepthBuffer: true }],
];

/** A wall right before the camera hides the world, and must hide nothing of the HUD. */
async function drawEverything(options) {
  const own = await game.start(options);
  const empty = await own.picture();
  const pictures = {};
  for (const [name, time] of [['golem', 0.3], ['crate', 0.8], ['bottle', 0.7], ['pane', 0.7], ['coin', 0.6]]) {
    pictures[name] = await own.play(name, time);
  }
  own.floor.visible = true;
  const shadowed = await own.play('crate', 0.8);
  Object.assign(own.sun.shadow.camera, { left: 100, right: 110 });
  own.sun.shadow.camera.updateProjectionMatrix();
  const shadow = game.extent(shadowed, await own.play('crate', 0.8)).count;
  const wall = new THREE.Mesh(new THREE.SphereGeometry(0.15), new THREE.MeshBasicMaterial({ color: '#004060', side: THREE.BackSide }));
  own.scene.add(wall);
  wall.position.copy(own.camera.position);
  pictures.screen = await own.play('screen', 1.3, (effect) => {
    effect.textures = [new THREE.DataTexture(new Uint8Array([255, 0, 0, 0, 255, 255, 0, 0]), 1, 2)];
    effect.textures[0].needsUpdate = true;
  });
  own.renderer.dispose();
  const all = Object.entries({ empty, ...pictures }).map(([name, { data }]) => [name, data]);
  return { shadow, pictures: Object.fromEntries(all) };
}

const expected = await inPage('three', drawEverything, {});

for (const [name, three, options] of setups) {
  test(`it draws alike with ${name}`, async (t) => {
    const { shadow, pictures } = await inPage(three, drawEverything, options);
    const { empty, ...others } = pictures;
    for (const [preset, data] of Object.entries(others)) {
      const found = await inPage(three, (all) => game.compare(...all.map((each) => ({ data: each }))), [data, expected.pictures[preset], empty]);
      const report = `${preset}: ${JSON.stringify(found)}`;
      t.diagnostic(report);
      // Old releases shade and refract a little differently, and WebGPURenderer blends in linear light.
      const differs = three !== 'three' || (options.webgpu && !['golem', 'crate'].includes(preset));
      assert.ok(found.count > 100 && found.overlap > (differs ? 0.85 : 0.99) && found.difference < (differs ? 20 : 2), report);
      assert.ok(data.every((value, index) => index % 4 !== 3 || value === 255), `${preset} leaves the canvas opaque`);
    }
    assert.ok(shadow > 300 && Math.abs(shadow / expected.shadow - 1) < 0.3, `${shadow} pixels of shadow, not ${expected.shadow}`);
  });
}

for (const webgpu of [false, true]) {
  test(`glow adds to what is lit and to what is not, with ${webgpu ? 'WebGPURenderer' : 'WebGLRenderer'}`, async () => {
    const counts = await inPage('three', async (options) => {
      const own = await game.start(options);
      const count = ({ data }, color) => data.filter((_, at) => at % 4 === 0 && color.every((value, i) => Math.abs(data[at + i] - value) < 4)).length;
      own.scene.traverse((light) => light.isLight && (light.intensity = 0));
      const found = [
        count(await own.play('glowing-crate', 0.3), [0xc0, 0x60, 0]),
        count(await own.play('glowing-crate', 0.6), [0xc0, 0x60, 0]),
        count(await own.play('glowing-sprite', 0), [0x40, 0x80, 0x80]),
      ];
      own.renderer.dispose();
      return found;
    }, { webgpu });
    assert.ok(counts.every((count) => count > 500), String(counts));
  });
}

for (const three of Object.keys(pages)) {
  test(`the game's own model looks as its shards do, through the first release's API, on ${three}`, async (t) => {
    const found = await inPage(three, async () => {
      const own = await game.start();
      const preset = kakera.load(await (await fetch('own/crate.kfx.json')).text());
      const model = (await new GLTFLoader().loadAsync(`own/${preset.models[0]}`)).scene;
      model.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
      const object = new adapter.KakeraObject();
      const load = async ({ path }) => Object.assign(await new THREE.TextureLoader().loadAsync(`own/${path}`), { flipY: false });
      object.textures = await Promise.all(preset.textures.map(load));
      object.onModel = (draw, copy, matrix) => {
        matrix.decompose(model.position, model.quaternion, model.scale);
        model.visible = true;
      };
      const empty = await own.picture();
      own.scene.add(object, model);
      const instance = preset.play();
      const frame = instance.makeFrame();
      instance.setPoint(0, { position: [0.2, 0, 0] });
      const pictures = [];
      for (const time of [0.4999, 0.5]) {
        instance.advance(time);
        frame.update(adapter.viewOf(own.camera, 240, 160));
        model.visible = false;
        object.show(frame);
        pictures.push(await own.picture());
      }
      own.scene.remove(object, model);
      object.dispose();
      return game.compare(...pictures, empty);
    });
    t.diagnostic(JSON.stringify(found));
    assert.ok(found.count > 500 && found.difference <= 3, JSON.stringify(found));
  });
}

describe('on the newest three.js', async () => {
  await inPage('three', async () => void (window.own = await game.start()));
  const run = (script, argument) => inPage('three', script, argument);

  for (const name of ['crate', 'golem', 'pane', 'bottle']) {
    test(`the ${name} looks the same just before and after it breaks`, async (t) => {
      const found = await run(
        async (preset) => game.compare(await window.own.play(preset, 0.4999), await window.own.play(preset, 0.5), await window.own.picture()),
        name,
      );
      t.diagnostic(JSON.stringify(found));
      assert.ok(found.count > 500 && found.difference <= 3, JSON.stringify(found));
    });
  }

  test('a flight leaves its point and lands on its anchor, with any camera', async () => {
    const places = await run(async () => {
      const { own } = window;
      const usual = own.camera;
      const box = new THREE.OrthographicCamera(-1, 5, 3, -1, 0.1, 20);
      box.position.copy(usual.position);
      box.quaternion.copy(usual.quaternion);
      const shifted = usual.clone();
      shifted.setViewOffset(400, 300, 20, 100, 240, 160);
      const found = [];
      for (own.camera of [box, shifted, usual]) {
        const empty = await own.picture();
        const point = new THREE.Vector3(0.2, 0.5, 0);
        const bind = (effect) => effect.bind('source', point).bind('coin', new THREE.Vector2(60, 50));
        const { x, y } = point.clone().project(own.camera);
        found.push([game.extent(await own.play('landed', 0.001, bind), empty), [120 * (1 + x), 80 * (1 - y)]]);
        found.push([game.extent(await own.play('landed', 2, bind), empty), [60, 50]]);
        found.push([game.extent(await own.play('landed', 2), empty), [120, 80]]);
      }
      return found;
    });
    for (const [{ x, y }, wanted] of places) {
      assert.ok(Math.hypot(x - wanted[0], y - wanted[1]) < 1.5, `${x}, ${y} is not ${wanted}`);
    }
  });

  test('a captured screen shatters from exactly the picture that was there', async () => {
    const found = await run(async () => {
      const { own } = window;
      const empty = await own.picture();
      own.floor.visible = true;
      const before = await own.picture();
      const shown = await own.play('screen', 0.5, (effect) => {
        own.renderer.render(own.scene, own.camera);
        effect.capture(own.renderer);
        own.floor.visible = false;
      });
      return game.compare(before, shown, empty);
    });
    assert.ok(found.count > 10000 && found.difference < 0.1, JSON.stringify(found));
  });

  test('fading shards keep their outline, and those that have gone are not drawn', async () => {
    const [whole, fading, gone] = await run(async () => {
      const { own } = window;
      const empty = await own.picture();
      return [await own.play('crate', 2.4), await own.play('crate', 3.2), await own.play('crate', 3.6)].map((each) => game.extent(each, empty).count);
    });
    assert.ok(whole > fading && fading > 0 && gone === 0, `${whole} ${fading} ${gone}`);
  });

  test('100 pooled effects share one mesh, and 1,000 plays need no more memory', async () => {
    const counts = await run(async () => {
      const { own } = window;
      const { memory, render, programs } = own.renderer.info;
      const asset = await own.load('crate');
      const before = memory.geometries;
      const rounds = [];
      for (let round = 0; round < 10; round++) {
        const effects = Array.from({ length: 100 }, (_, seed) => asset.spawn({ seed }));
        effects.forEach((effect, index) => {
          own.scene.add(effect);
          effect.position.set(4 * (index % 10) - 40, 0, -40 - index / 2);
          effect.update(0.8, own.camera, own.renderer);
        });
        own.renderer.shadowMap.autoUpdate = false;
        if (round === 0 || round === 9) {
          await own.picture();
        }
        let objects = 0;
        own.scene.traverse(() => objects++);
        rounds.push({ geometries: memory.geometries - before, textures: memory.textures, programs: programs.length, bytes: kakera.memoryBytes, objects, calls: render.calls });
        effects.forEach((effect) => effect.release());
      }
      own.renderer.shadowMap.autoUpdate = true;
      asset.dispose();
      return { rounds, left: memory.geometries - before };
    });
    assert.deepEqual(counts.rounds.at(-1), counts.rounds[0]);
    assert.deepEqual([counts.rounds[0].geometries, counts.left], [1, 0]);
    assert.ok(counts.rounds[0].calls >= 100 && counts.rounds[0].calls <= 400, JSON.stringify(counts.rounds[0]));
  });

  test('a wrong name or a missing file is an error that says which', async () => {
    pages.three.missing = [/crate-.*glb/];
    const messages = await pages.three.evaluate(async () => [
      await window.own.load('crate').catch((fault) => fault.message),
      await window.own.play('coin', 0, (effect) => effect.bind('purse', document.body)).catch((fault) => fault.message),
    ]);
    Object.assign(pages.three, { missing: [], faults: [] });
    assert.match(messages[0], /The model crate-\w+\.glb could not be loaded: HTTP 404/);
    assert.match(messages[1], /no anchor "purse". It has: coin/);
  });
});

test('a ray finds the wall, and a hit there makes a hole that the sky shows through', async () => {
  const found = await inPage('three', async () => {
    const own = await game.start();
    const empty = await own.picture();
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(0, 0.4), own.camera);
    const met = [];
    const whole = await own.play('wall', 3);
    const shot = await own.play('wall', 3, (effect) => {
      effect.update(0, own.camera, own.renderer);
      met.push(effect.castRay(caster.ray));
      effect.addHit(new THREE.Vector3(...met[0].position), caster.ray.direction, 0.6);
      met.push(effect.castRay(caster.ray));
    });
    own.renderer.dispose();
    return { met, counts: [whole, shot].map((picture) => game.extent(picture, empty).count) };
  });
  assert.ok(found.met[0].normal[2] > 0 && found.met[1] === null, JSON.stringify(found));
  assert.ok(found.counts[0] - found.counts[1] > 1000, JSON.stringify(found));
});
