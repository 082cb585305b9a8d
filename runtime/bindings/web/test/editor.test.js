// Compares the demo's stage with `kakera render`, over a flat green backdrop and with no HUD.
/* global game */
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { drivers, exportScenes, galleryNames, kakera, launch, openGame, scratch, site, write } from './browser.js';
import { flatPicture, scenes } from './scenes.js';

const size = [480, 270];
// A flash is soon over, the key flies late, and the golem freezes before it breaks.
const ownTimes = { flash: [0.55], 'pixel-pickup': [0.7, 1.9], 'frozen-character': [1.7, 3] };
const ownNames = ['copies', 'golem', 'flash', 'screen', 'shaken', 'glowing-sprite', 'pixel-flights'];
write('scenes/flat.png', flatPicture);
write('own/flat.png', flatPicture);
await exportScenes(Object.fromEntries(ownNames.map((name) => [name, scenes[name]])));
cpSync(join(site, 'gallery'), join(scratch, 'own'), { recursive: true });
// Two drivers differ along every edge, whatever they draw.
const browser = await launch(drivers.system);
after(() => browser.close());
const page = await openGame(browser);

test('the gallery is whole', () => {
  assert.equal(galleryNames.length, readdirSync(join(site, '../../../presets')).filter((name) => name.endsWith('.kscene')).length);
});

for (const name of [...galleryNames, ...ownNames]) {
  test(`${name} plays as in the editor`, async (t) => {
    const preset = JSON.parse(readFileSync(join(scratch, `own/${name}.kfx.json`)));
    const { preview, actors } = preset;
    Object.assign(preview.stage, { backdrop: 'flat.png', sky: 'dusk' });
    preview.files = { ...preview.files, '/stage/backdrop': 'flat.png' };
    preview.anchors?.forEach((anchor) => (anchor.widget = 'none'));
    write(`own/${name}.kfx.json`, preset);
    const times = ownTimes[name] ?? [0.7, 1.1];
    const rendered = Promise.all(
      times.map((time) => kakera('render', `own/${name}.kfx.json`, '--time', `${time}`, '--size', size.join('x'), '-o', `${name}-${time}.png`)),
    );
    await Promise.all([rendered, page.evaluate(async (all) => void (window.shown = await game.onStage(...all)), [`own/${name}.kfx.json`, size, times])]);
    const { warnings, results } = await page.evaluate(async (paths) => {
      const { pictures, warnings } = window.shown;
      const empty = { data: pictures[0].data.map((_, index) => (index % 2 === 1 ? 255 : 0)) };
      const editors = await Promise.all(paths.map(game.loadPicture));
      const results = pictures.map((picture, index) => game.compare(picture, editors[index], empty));
      return { warnings, results };
    }, times.map((time) => `${name}-${time}.png`));
    t.diagnostic(JSON.stringify(results));
    assert.deepEqual([...warnings, ...page.faults.splice(0)], []);
    const lit = actors.some(({ kind }) => kind === 'model') || preview.stage.props?.length > 0;
    const drawn = results.filter(({ count }) => count > 0);
    assert.ok(drawn.length > 0);
    for (const { overlap, difference } of drawn) {
      assert.ok(overlap >= 0.97 && (lit || difference <= 2), JSON.stringify(results));
    }
  });
}
