import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { GifReader } from 'omggif'
import { expect, test } from 'vitest'
import { modstage } from '../support/cli.ts'
import { countColour, readPng } from '../support/pictures.ts'
import { ADDED, todoMod } from '../support/todo-mod.ts'

const NO_BROWSER = { MODSTAGE_BROWSER: join('no', 'such', 'browser') }
const small = { ...ADDED, columns: 120, rows: 16 }
const EDITS = ['a long title to edit', 'a long title to edi', 'a long title to ed'].map(text => ({
  input: 'title',
  text,
  submit: false,
}))
const mod = todoMod([
  { ...small, steps: [...ADDED.steps, { input: 'title', text: 'tea' }, { advance: 1500 }, { prompt: 'hello' }] },
  { ...small, name: 'short' },
  { ...small, name: 'edited', steps: [{ command: 'todo' }, ...EDITS] },
  { ...small, name: 'long', steps: Array.from({ length: 250 }, () => ({ command: 'todo' })) },
])
const render = (flags, env = NO_BROWSER) => modstage(['render', mod, ...flags], { cwd: mod, env })

/** Each frame's milliseconds, and the picture that shows once all have been laid over each other. */
function play(file) {
  const gif = new GifReader(readFileSync(join(mod, file)))
  const data = Buffer.alloc(gif.width * gif.height * 4)
  const delays = Array.from({ length: gif.numFrames() }, (_, frame) => {
    gif.decodeAndBlitFrameRGBA(frame, data)
    return gif.frameInfo(frame).delay * 10
  })
  return { delays, last: { width: gif.width, height: gif.height, data } }
}

test("the terminal's needs no browser, has the same bytes each time, and ends as the still picture does", async () => {
  const runs = await Promise.all(['one.gif', 'two.gif', 'still.png'].map(out => render(['--window', '--out', out])))
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0])
  expect(readFileSync(join(mod, 'one.gif')).equals(readFileSync(join(mod, 'two.gif')))).toBe(true)

  const { delays, last } = play('one.gif')
  expect(delays.filter(ms => ms === 40).length, 'the pointer glides').toBeGreaterThan(10)
  expect(delays.filter(ms => ms === 80).length, 'keys are typed').toBeGreaterThan(8)
  expect(delays.filter(ms => ms >= 900).length, 'there is time to read').toBeGreaterThanOrEqual(4)

  const still = readPng(join(mod, 'still.png'))
  expect([last.width, last.height]).toEqual([still.width, still.height])
  const isInBanner = at => (at / 4) % still.width < still.width / 2 && at / 4 / still.width < still.height * 0.3
  const differences = { banner: 0, rest: 0, inkInBanner: 0 }
  for (let at = 0; at < still.data.length; at += 4) {
    if (Math.abs(still.data[at + 1] - last.data[at + 1]) > 24) differences[isInBanner(at) ? 'banner' : 'rest']++
    if (isInBanner(at) && at / 4 / still.width < still.height * 0.26 && last.data[at + 1] !== last.data[1])
      differences.inkInBanner++
  }
  expect(differences).toMatchObject({ rest: 0, inkInBanner: 0 })
})

test('both themes make two files, and their markup', async () => {
  const { stdout } = await render(['--story', 'short', '--theme', 'dark,light', '--out', 'my demo.gif'])
  expect(stdout).toContain('<source media="(prefers-color-scheme: light)" srcset="my%20demo.light.gif">')
  expect(stdout).toContain('<img alt="short" src="my%20demo.gif">')
  expect(play('my demo.gif').last.data[0]).toBeLessThan(60)
  expect(play('my demo.light.gif').last.data[0]).toBeGreaterThan(200)
})

test('an edit does not type again what its Input holds', async () => {
  await render(['--story', 'edited', '--out', 'edited.gif'])
  const keys = play('edited.gif').delays.filter(ms => ms === 80).length
  expect(keys).toBeGreaterThan(15)
  expect(keys).toBeLessThan(35)
})

test('several surfaces play side by side', async () => {
  expect((await render(['--story', 'short', '--surface', 'all', '--out', 'all.gif'], {})).code).toBe(0)
  const { delays, last } = play('all.gif')
  expect(last.width).toBeGreaterThan(1500)
  expect(last.height, 'the empty rows of the panes are left out').toBeLessThan(450)
  expect(delays.length).toBeGreaterThan(10)
  expect(countColour(last, '#d97757')).toBeGreaterThan(50)
})

test("an app's window fills the picture before a pane opens in it", async () => {
  expect((await render(['--story', 'short', '--surface', 'vscode', '--out', 'app.gif'], {})).code).toBe(0)
  const gif = new GifReader(readFileSync(join(mod, 'app.gif')))
  const first = Buffer.alloc(gif.width * gif.height * 4)
  gif.decodeAndBlitFrameRGBA(0, first)
  const inTitleBar = share => first.readUInt32LE(4 * (3 * gif.width + Math.round(share * gif.width)))
  expect(inTitleBar(0.95)).toBe(inTitleBar(0.1))
})

test('a story that would last too long is refused', async () => {
  const { code, stderr } = await render(['--story', 'long', '--out', 'long.gif'])
  expect([code, existsSync(join(mod, 'long.gif'))]).toEqual([2, false])
  expect(stderr).toContain('at most 180 seconds')
})

test('a conversation comes turn by turn', async () => {
  expect((await render(['--transcript', 'sample', '--rows', '16', '--out', 'turns.gif'])).code).toBe(0)
  expect(play('turns.gif').delays.length).toBeGreaterThan(2)
})
