import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { jsonLines, makeMod, modstage } from '../support/cli.ts'
import { countColour, readPng } from '../support/pictures.ts'
import { edit } from '../support/snapshot-mod.ts'
import { flatShader, themeMod } from '../support/theme-mod.ts'

/** Eight stripes side by side, under the sample conversation and over the prompt. Each shows one thing. */
const STRIPES = `import { box, buffer, composer, first, floor, picture, pointers, scene, shader, shapes, table, time, values, vec2, vec4 } from 'claude-code/shader'
const { level } = values({ level: [0, 2] })
const bytes = table([[1, 2], [30, 60]])
const count = buffer({ size: [1, 1], float: 32, repeat: 2 }, p => (first ? vec4(0) : count.at(p.cell)) + 1)
const pressed = buffer({ size: [1, 1] }, p => {
  const last = box(pressed.at(p.cell))
  for (const pointer of pointers) if (pointer.down > 0 && pointer.age === 0) last.v = vec4(pointer.where.x, last.v.y + 0.2, 0, 1)
  return last.v
})
const piled = buffer({ size: [1, 1] })
const dots = shapes({ count: 1, instances: 3, cover: 1, draw: 'points', into: piled, blend: 'add' },
  (_, instance) => ({ at: vec2(0), a: vec4(instance / 255, 0, 0, 0), hide: instance === 1 }),
  spot => spot.a + vec4(0, 1 / 255, 0, 0))
const main = picture(p => {
  const stripes = [
    vec4(time / 5, level / 5, 0, 1),
    count.at(p.cell) / 255,
    pressed.at(p.cell),
    piled.at(p.cell),
    scene.sample(vec2(0.5, 0.9)),
    vec4(bytes.at(p.uv.x * 100) / 255, composer.w > composer.y && composer.w < 0.2, 1),
  ]
  const stripe = floor(p.uv.x * 12)
  return stripe < 6 ? vec4(stripes[stripe].rgb, 1) : vec4(0.2, 0, 0, 0.2)
})
export default shader({ fps: 30, passes: [count, pressed, piled, dots, main] })
`

const palette = inputs => ({ colors: { v: 1, label: 'Test', inputs } })
const set = theme => [{ command: `set ${JSON.stringify(theme)}` }]
const THEMES = {
  palette: palette({ dark: { 'gray-850': '#102030', 'gray-830': '#203040', 'bg-user-message': '#402010' } }),
  faint: palette({ dark: { 'gray-850': '#102030', 'gray-400': '#333333', 'surface-0': '#000000' } }),
  ground: {
    backdrop: {
      gradient: { stops: ['#204060', { at: 0.5, color: '#204060' }, { at: 0.5, color: 'surface-0' }, 'surface-0'] },
    },
  },
  tiles: { backdrop: { vector: { viewBox: 8, repeat: true, color: '#406020', paths: ['M0 0h4v8H0z'] } } },
  escape: { backdrop: { vector: { viewBox: 8, color: '#406020', paths: ['M0 0h8v8H0z"/><script>'] } } },
  style: {
    style: {
      UserMessage: ['#504030', '#304050'].map(backgroundColor => ({ backgroundColor, color: '#fff' })),
      AssistantMessage: { backgroundColor: '#fefefe' },
    },
  },
}
const STORIES = [
  {
    name: 'stripes',
    surfaces: ['desktop'],
    steps: [{ advance: 200 }, { click: [0, 25] }, { command: 'values {"level":7}' }, { advance: 800 }],
  },
  { name: 'phone', surfaces: ['mobile'], themes: ['dark'] },
  { name: 'light palette', surfaces: ['desktop'], themes: ['light'], steps: set(THEMES.palette) },
  ...Object.entries(THEMES).map(([name, theme]) => ({
    name,
    surfaces: ['desktop'],
    themes: ['dark'],
    steps: set(theme),
  })),
]

describe('snapshots of a theme', () => {
  const mod = themeMod(STRIPES, { 'stories/all.stories.json': STORIES })
  const file = (story, name) => join(mod, '__snapshots__', story, name)
  const picture = (story, name = 'desktop.dark') => readPng(file(story, `${name}.png`))
  const colorAt = ({ data, width, height }, across, down) => {
    const at = 4 * (Math.floor(height * down) * width + Math.floor(width * across))
    return [...data.subarray(at, at + 3)]
  }
  const stripes = name => [0, 1, 2, 3, 4, 5, 6].map(index => colorAt(picture('stripes', name), (index + 0.5) / 12, 0.8))

  beforeAll(async () => expect(await modstage(['snap', mod, '--update'])).toMatchObject({ code: 0 }))

  test("hold the shader at the story's time, in both modes", () => {
    expect(stripes('desktop.dark')).toEqual([
      // One second, and a value that is held to its range.
      [51, 102, 0],
      // The first frame leaves 1, and each of 30 more adds 2.
      [61, 61, 61],
      // One press, new in one frame, in the first column.
      [expect.toSatisfy(x => x < 4), 51, 0],
      // In each of 31 frames instances 0 and 2 are added, and 1 is hidden.
      [62, 62, 0],
      // The top of the Svg, in dark mode.
      [0, 0, 255],
      // A table's last row, and the prompt box near the foot.
      [30, 60, 255],
      // A fifth of red, premultiplied, over the Svg's green.
      [51, 204, 0],
    ])
    expect(stripes('desktop.light')[4]).toEqual([255, 0, 0])
  })

  test('show the Svg alone on a phone', () => {
    expect(colorAt(picture('phone', 'mobile.dark'), 0.3, 0.8)).toEqual([0, 255, 0])
  })

  test('paint a palette across the window, and one for dark alone also in light mode', () => {
    for (const png of [picture('palette'), picture('light-palette', 'desktop.light')])
      for (const color of ['#102030', '#203040', '#402010']) expect(countColour(png, color)).toBeGreaterThan(3000)
  })

  test('drop a palette whose text is too faint, and say so', () => {
    expect(countColour(picture('faint'), '#102030')).toBe(0)
    expect(readFileSync(file('faint', 'desktop.dark.txt'), 'utf8')).toContain('the palette is dropped: text-muted on')
  })

  test('paint a still ground, and none whose path holds more than path data', () => {
    expect([0.03, 0.8].map(down => colorAt(picture('ground'), 0.5, down))).toEqual([
      [32, 64, 96],
      [11, 11, 11],
    ])
    expect(countColour(picture('tiles'), '#406020')).toBeGreaterThan(100_000)
    expect(countColour(picture('escape'), '#406020')).toBe(0)
  })

  test('style messages in turn, and leave out colours that cannot be read', () => {
    const counts = ['#504030', '#304050', '#fefefe'].map(color => countColour(picture('style'), color) > 1000)
    expect(counts).toEqual([true, true, false])
  })

  test('have the same bytes on each run, and a text that changes with the shader', async () => {
    const out = join(mod, 'again.png')
    await modstage(['render', mod, '--story', 'stripes', '--out', out])
    expect(readPng(out).data.equals(picture('stripes').data)).toBe(true)

    edit(join(mod, 'hooks', 'shader.ts'), 'time / 5', 'time / 6')
    const { stdout } = await modstage(['render', mod, '--story', 'stripes'])
    const lineIn = text => /^shader sha256:\w+ at 1000 ms.*/m.exec(text)[0]
    expect(lineIn(stdout)).not.toBe(lineIn(readFileSync(file('stripes', 'desktop.dark.txt'), 'utf8')))
  })

  test('are audited for what the app silently leaves out', async () => {
    const args = ['--json', '--surface', 'desktop', '--grep', '^(palette|faint|escape|style)$', '--no-explore']
    const findings = jsonLines((await modstage(['audit', mod, ...args])).stdout)
    expect(findings.map(({ story, rule, fix }) => [story, rule, fix]).sort()).toEqual([
      ['escape', 'theme-unpainted', expect.any(String)],
      ['faint', 'theme-contrast', 'Move gray-400 and gray-800 further apart.'],
      ['faint', 'theme-unpainted', 'That is a role. Set gray-900 in dark and gray-20 in light.'],
      ['style', 'theme-contrast', expect.any(String)],
    ])
  })
})

test('a mod that only sets colours has a found story, in both modes on both apps', async () => {
  const mod = makeMod(
    `export const register = on => on('session.start', async ($, e, next) => (await $.theme.set(${JSON.stringify(THEMES.palette)}), next(e)))`,
    { 'modstage.config.json': { snapshots: { pictures: false } } },
  )
  expect(await modstage(['snap', mod, '--update'])).toMatchObject({ code: 0 })
  expect(readdirSync(join(mod, '__snapshots__', 'theme')).sort()).toEqual(
    ['desktop.dark', 'desktop.light', 'mobile.dark', 'mobile.light'].map(name => `${name}.txt`),
  )
})

test('validate fails a shader that Claude Code refuses, at its line', async () => {
  const mod = themeMod(flatShader('{\n  while (time > 1) {}\n}'))
  const { code, stdout } = await modstage(['validate', mod, '--json'])
  const [{ errors, modules }] = JSON.parse(stdout).contents
  expect(code).toBe(1)
  expect(errors).toMatchObject([{ message: expect.stringMatching(/^hooks\/shader\.ts:4:3: A shader has no while/) }])
  expect(modules[0].shaders).toMatchObject([{ module: 'hooks/shader.ts', verdict: 'refused', refusal: { line: 4 } }])
})

test('with no surface asked for, steps on a theme mod are drawn on desktop', async () => {
  const args = ['render', themeMod(flatShader('vec4(1)')), '--step', '{"advance":2000}']
  const [own, asked] = await Promise.all([modstage(args), modstage([...args, '--surface', 'terminal'])])
  expect(own.stdout).toContain('Theme of sample')
  expect(own.stderr).not.toContain('drew nothing')
  expect(asked.stderr).toContain('drew nothing on terminal')
})
