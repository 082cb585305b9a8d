// node tutorials.js GAME FOLDER [SCREENSHOTS] plays a tutorial's game in Chromium, and prints what it saw as JSON.
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

const [name, folder, screenshots] = process.argv.slice(2);
const viewport = screenshots ? { width: 960, height: 540 } : { width: 320, height: 180 };
const takePicture = (page) => screenshots && page.screenshot({ path: join(screenshots, `tutorial-${name}-game.png`) });

/** The page's frames come only when asked for, a tenth of a second apart, however slow the machine is. */
function takeOverFrames() {
  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.isWaitingForFrame = () => waiting.length > 0;
  window.playFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      now += 100;
      waiting.splice(0).forEach((callback) => callback(now));
    }
  };
}

const games = {
  async coins(page, open) {
    await page.addInitScript(takeOverFrames);
    await open();
    await page.waitForFunction('isWaitingForFrame()', null, { polling: 100 });
    const seen = [];
    for (const across of [0.05, 0.5, 0.5]) {
      await page.evaluate('playFrames(1)');
      await page.mouse.click(across * viewport.width, 0.6 * viewport.height);
      await page.evaluate('playFrames(17)');
      await takePicture(page);
      await page.evaluate('playFrames(23)');
      seen.push(await page.textContent('#purse'));
    }
    return seen;
  },

  async sheet(page, open) {
    await open();
    const playing = 'game.scene.scenes[0]?.golem?.anims.currentAnim?.key';
    await page.waitForFunction(playing);
    const seen = [];
    let held = [];
    for (const arrows of ['Down', 'Down Right', 'Right', 'Right Up', 'Up', 'Up Left', 'Left', 'Left Down', '']) {
      const keys = arrows.match(/\w+/g)?.map((arrow) => `Arrow${arrow}`) ?? [];
      // No frame may come between two keys, or the golem would turn as they are let go.
      await page.evaluate('game.loop.sleep()');
      for (const key of held) await page.keyboard.up(key);
      for (const key of keys) await page.keyboard.down(key);
      held = keys;
      const frame = await page.evaluate('game.loop.wake(); game.loop.frame');
      await page.waitForFunction(`game.loop.frame > ${frame + 1}`);
      seen.push(await page.evaluate(playing));
      if (arrows === 'Down Right') await takePicture(page);
    }
    return seen;
  },
};

const executablePath = execSync('command -v chromium').toString().trim();
const browser = await chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
const faults = [];
try {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(180_000);
  page.on('pageerror', (fault) => faults.push(fault.stack));
  page.on('console', (line) => line.type() === 'error' && faults.push(line.text()));
  // Every request is answered from the folder, so nothing listens and nothing leaves the browser.
  await page.route(/^http/, (route) => route.fulfill({ path: join(folder, decodeURIComponent(new URL(route.request().url()).pathname)) }));
  const seen = await games[name](page, () => page.goto('http://localhost/index.html'));
  console.log(JSON.stringify({ seen, faults }));
} finally {
  console.error(faults.join('\n'));
  await browser.close();
}
