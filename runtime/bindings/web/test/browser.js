// What the tests in Chromium share.
import { execFile, execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../../../../', import.meta.url));
export const site = join(root, 'build/web/demo');
export const galleryNames = readFileSync(join(site, 'gallery/list.txt'), 'utf8').split('\n').filter(Boolean);

export const scratch = mkdtempSync(join(tmpdir(), 'kakera-web-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** Chromium draws with its own SwiftShader, or with the system's OpenGL, as the editor does. Neither needs a display. */
export const drivers = {
  swiftShader: { args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] },
  system: {
    args: ['--use-gl=angle', '--use-angle=gl-egl', '--enable-gpu', '--ignore-gpu-blocklist'],
    env: { ...process.env, EGL_PLATFORM: 'surfaceless' },
  },
};

export function launch(driver = drivers.swiftShader) {
  const executablePath = execSync('command -v chromium').toString().trim();
  return chromium.launch({ executablePath, ...driver });
}

/**
 * Every request is answered from the scratch folder or the site's, so nothing listens and nothing leaves the browser.
 * `page.faults` gathers errors, and `page.missing` lists paths to answer with 404.
 */
export async function newPage(browser, viewport) {
  const page = Object.assign(await browser.newPage({ viewport }), { faults: [], missing: [] });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (fault) => page.faults.push(fault.stack));
  page.on('console', (line) => (line.type() === 'error' || /GL_INVALID|INVALID_/.test(line.text())) && page.faults.push(line.text()));
  await page.route(/^http/, (route) => {
    const name = decodeURIComponent(new URL(route.request().url()).pathname);
    const path = [scratch, site].map((folder) => join(folder, name)).find(existsSync);
    return route.fulfill(path && !page.missing.some((pattern) => pattern.test(name)) ? { path } : { status: 404 });
  });
  return page;
}

export function write(name, content) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content));
}

/** Writes four seconds of 440 Hz at an eighth of full scale, in the format that the name ends in. */
export function writeSound(name) {
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', 'sine=duration=4', join(scratch, name)]);
}

export const kakera = (...words) =>
  promisify(execFile)(join(root, 'build/bin/kakera'), words, { cwd: scratch, env: { ...process.env, KAKERA_CACHE: 'off' } });

/** Exports scenes, given by name, as own/NAME.kfx.json. */
export async function exportScenes(scenes) {
  for (const [name, scene] of Object.entries(scenes)) {
    write(`scenes/${name}.kscene`, { format: 'kakera-scene', version: 2, title: name, ...scene });
  }
  await kakera('export', 'scenes', '-o', 'own');
}

/** Opens a page whose `window.game` is test/game.js, built on the package `three` or `three-oldest`. */
export async function openGame(browser, three = 'three') {
  const entry = fileURLToPath(new URL('game.js', import.meta.url));
  const oldest = three !== 'three';
  await build({
    entryPoints: [entry],
    outfile: join(scratch, `${three}.js`),
    absWorkingDir: dirname(entry),
    bundle: true,
    format: 'esm',
    logLevel: 'error',
    alias: { three },
    external: oldest ? ['three-oldest/webgpu', '../src/three-webgpu.ts', '../demo/show.ts'] : [],
  });
  write(`${three}.html`, `<link rel="icon" href="data:,"><script type="module" src="${three}.js"></script>`);
  const page = await newPage(browser, { width: 400, height: 300 });
  await page.goto(`http://localhost/${three}.html`);
  await page.waitForFunction(() => window.game);
  return page;
}
