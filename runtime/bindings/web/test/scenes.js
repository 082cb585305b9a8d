// Small scenes for the tests in Chromium. The gallery's are free to change, and these are not.
const quiet = { kind: 'glass_explode', name: 'explode', start: 0.5, shards: 20, motion: 'ballistic', flash: 0, chips: 0, dust: 0 };
const breaking = (model, explode = {}, more = {}) => ({
  kind: 'model',
  name: 'thing',
  model: `sample:${model}.glb`,
  pivot: 'base',
  point: 'source',
  effects: [{ ...quiet, ...explode }],
  ...more,
});
const coins = (name, flight, more = {}) => ({
  kind: 'sprite',
  name,
  image: 'sample:coin.png',
  size: 0.6,
  point: 'source',
  effects: [{ kind: 'ui_flight', name: 'flight', to_anchor: name, duration: 1, trail: 0, ...flight }],
  ...more,
});
const points = [{ name: 'source', position: [0, 0, 0] }];
const plain = { points, floor: false, backdrop: 'flat.png' };

/** From 0.25 s, it stops the game for half a second, and for a second it holds the camera moved and zoomed. */
const jolt = [
  { kind: 'hit_stop', name: 'stop', start: 0.25, duration: 0.5 },
  { kind: 'camera_shake', name: 'kick', start: 0.25, duration: 1, shake: 0, turn: 0, kick: [0.4, 0, 0], fov: -5, envelope: [[0, 1], [1, 1]] },
];

/** Six coins arrive a twentieth of a second apart, each an octave higher up to two, on two voices. */
export function chiming(file) {
  const actor = coins('coin', { duration: 0.2, payout: 60 }, { copies: 6, stagger: 0.05 });
  actor.effects.push({ kind: 'sound', name: 'chime', file, event: 'arrived', volume: 0.5, climb: 12, climb_limit: 24, voices: 2 });
  return { actors: [actor], anchors: [{ name: 'coin' }], stage: { points } };
}

export const scenes = {
  jolt: { actors: [{ kind: 'sprite', name: 'jolt', point: 'source', effects: jolt }], stage: plain },
  shaken: {
    actors: [
      breaking('crate', { look: 'opaque' }),
      coins('coin', { start: 0.4 }),
      {
        kind: 'sprite',
        name: 'jolt',
        tint: '#00000000',
        effects: [
          { kind: 'hit_stop', name: 'stop', after: 'thing.explode.start', start: 0.013, duration: 0.15, recovery: 0.2 },
          { kind: 'camera_shake', name: 'shake', after: 'thing.explode.start', shake: 0.2, turn: 3, fov: 6, duration: 1 },
        ],
      },
    ],
    anchors: [{ name: 'coin' }],
    stage: plain,
  },
  'glowing-crate': { actors: [breaking('crate', { look: 'opaque' }, { tint: '#000000ff', glow: '#c06000ff' })], stage: plain },
  'glowing-sprite': { actors: [{ kind: 'sprite', name: 'square', size: 1, tint: '#204000ff', glow: '#204080ff' }], stage: plain },
  'pixel-flights': {
    actors: [coins('under', { over_hud: false, hud_size: 300, duration: 1.5 }), coins('over', { hud_size: 300, duration: 1.5 })],
    anchors: [{ name: 'under', corner: 'top_left', offset: [200, 200] }, { name: 'over' }],
    stage: { ...plain, pixel_art: true, pixel_rows: 90 },
  },
  crate: { actors: [breaking('crate', { look: 'opaque', strength: 1.5, ending: 'fade', duration: 3, fade_time: 1 })], stage: { points } },
  golem: { actors: [breaking('golem', { look: 'opaque' }, { clip: 'walk', import_scale: 0.7, up_axis: 'z' })], stage: { points } },
  wall: { actors: [breaking('wall', { look: 'opaque', start: 0, duration: 1, shards: 80, pattern: 'even', breaks: 'at_hits' })], stage: { points } },
  pane: { actors: [breaking('window', { look: 'glass', glass: 'rim' })], stage: { points } },
  bottle: { actors: [breaking('bottle', { look: 'glass', glass: 'refractive' }, { scale: 3 })], stage: { points } },
  flash: { actors: [breaking('crate', { look: 'opaque', strength: 0, flash: 2, flash_color: '#ff00ffff' })], stage: plain },
  coin: { actors: [coins('coin', { trail: 0.2 })], anchors: [{ name: 'coin' }], stage: { points } },
  landed: { actors: [coins('coin', { stay: true, hud_size: 200 })], anchors: [{ name: 'coin', corner: 'center', offset: [0, 0] }], stage: { points } },
  under: {
    actors: [coins('coin', { stay: true, hud_size: 200, over_hud: false })],
    anchors: [{ name: 'coin', corner: 'center', offset: [0, 0], color: '#0000ffff' }],
    stage: plain,
  },
  over: {
    actors: [coins('coin', { stay: true, hud_size: 200, over_hud: true })],
    anchors: [{ name: 'coin', corner: 'center', offset: [0, 0], color: '#0000ffff' }],
    stage: plain,
  },
  screen: {
    actors: [{ kind: 'screen', name: 'screen', capture: 'stage', next_image: 'flat.png', effects: [{ kind: 'screen_shatter', name: 'shatter', start: 0.5 }] }],
    stage: { props: [{ name: 'key', model: 'sample:key.glb', position: [0, 0.6, 0], size: [2, 2, 2] }] },
  },
  copies: {
    actors: [
      { kind: 'model', name: 'keys', model: 'sample:key.glb', point: 'source', copies: 5, stagger: 0.2, effects: [{ kind: 'ui_flight', name: 'flight', to_anchor: 'slot', duration: 1.2, easing: 'linear' }] },
    ],
    anchors: [{ name: 'slot', corner: 'top', offset: [0, 200], widget: 'none' }],
    stage: { ...plain, ortho_height: 4, points: [{ name: 'source', position_keys: [[0, -2, 0, 0], [0.5, 0, 1, 0], [1, 2, 0, 0]] }] },
  },
  counters: {
    actors: [coins('gold', { payout: 50 }, { copies: 5, stagger: 0.05 }), coins('gems', {}, { copies: 3 })],
    anchors: [{ name: 'gold', corner: 'top', offset: [0, 100] }, { name: 'gems', corner: 'bottom', offset: [0, -100] }],
    stage: plain,
  },
};

/** The scenes use this one-pixel green PNG as scenes/flat.png. */
export const flatPicture = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+M8AAAICAQB7CYF4AAAAAElFTkSuQmCC', 'base64');

/** Blurring a sky takes a software renderer many seconds, so the tests use this small grey .hdr file. */
export const plainSky = Buffer.concat([Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n'), Buffer.alloc(4 * 64 * 32, 128)]);
