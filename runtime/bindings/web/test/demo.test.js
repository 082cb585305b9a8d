import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';

const site = new URL('../../../../build/web/demo/', import.meta.url);
const executablePath = execSync('command -v chromium').toString().trim();
const browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
after(() => browser.close());

const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
const faults = [];
page.on('pageerror', (fault) => faults.push(fault.message));
page.on('console', (line) => line.type() === 'error' && faults.push(line.text()));
// Every request is answered from the folder, so nothing listens and nothing leaves the browser.
await page.route('**/*', (route) =>
  route.fulfill({ path: fileURLToPath(new URL(`.${new URL(route.request().url()).pathname}`, site)) }),
);
await page.goto('http://localhost/index.html');

const drop = (name, text) =>
  page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    { name, text },
  );

test('the shards of loot-burst pay 100 into the counter', async () => {
  await page.locator('#hud span', { hasText: /^100$/ }).waitFor();
});

test('each preset of the gallery moves', async () => {
  for (const button of await page.locator('#gallery button').all()) {
    const name = await button.textContent();
    await button.click();
    const { description } = JSON.parse(readFileSync(new URL(`gallery/${name}.kfx.json`, site)));
    await page.getByText(description).waitFor();
    const first = await page.locator('canvas').screenshot();
    let moved = false;
    for (let look = 0; look < 40 && !moved; look++) {
      moved = !first.equals(await page.locator('canvas').screenshot());
    }
    assert.ok(moved, name);
  }
  assert.deepEqual(faults, []);
});

test('a dropped preset plays, its names stay text, and a damaged one is explained', async () => {
  const markup = '<img src=x onerror="throw 1">';
  const preset = JSON.parse(readFileSync(new URL('gallery/ui-flight.kfx.json', site)));
  await drop('mine.kfx.json', JSON.stringify({ ...preset, title: markup }));
  await page.getByText(markup).waitFor();
  await page.locator('#hud span', { hasText: /^1$/ }).waitFor();
  assert.equal(await page.locator('img').count(), 0);
  await drop('cut.kfx.json', '{"format": ');
  await page.getByText(/Line 1, column/).waitFor();
  assert.deepEqual(faults, []);
});
