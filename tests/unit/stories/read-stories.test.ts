import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkStory, filesOfMod, isStoryFile, readStoryFile } from '../../../engine/stories/load-stories.ts'
import { fixture, makeFolder } from '../../support/cli.ts'

const read = text =>
  readStoryFile(join(makeFolder({ '내 stories/pane.stories.json': text }), '내 stories', 'pane.stories.json'))
const refusal = data => {
  try {
    checkStory(data, 'a.stories.json')
  } catch (problem) {
    return `${problem.message} ${problem.fix}`
  }
}

const FULL = {
  version: 1,
  name: '넓은 pane',
  columns: 120,
  rows: 30,
  fullscreen: false,
  paneColumns: 48,
  site: 'Pane',
  surfaces: ['terminal'],
  themes: ['light'],
  options: { tone: 'calm' },
  world: {
    now: '2026-01-05T09:00:00Z',
    files: { 'a.md': '# Hi' },
    process: [{ argv: ['git'] }],
    model: ['yes', { status: 500 }],
  },
  transcript: 'sample',
  steps: [
    { command: 'ide' },
    { wheel: -1, at: [5, -1] },
    { click: { text: 'Save' } },
    { event: 'turn.start', input: {} },
    { input: 'name', text: '' },
    { turn: 2 },
  ],
}

describe('a story file', () => {
  const clean = JSON.stringify(FULL, null, 2)

  test.each([
    ['clean', clean],
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['comments and trailing commas', `// mine\n${clean.replace(/\n}$/, ', /* end */\n}')}`],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['a list', `[${clean},]`],
  ])('reads the same when it is %s', async (_, text) => {
    expect(await read(text)).toEqual([
      { ...FULL, origin: 'written', file: expect.stringContaining('pane.stories.json') },
    ])
  })

  test('names its stories after itself, and resolves paths from its own folder', async () => {
    const [first, second] = await read([{}, { with: ['../other'], transcript: '.\\talk.jsonl' }])
    expect([first.name, second.name]).toEqual(['pane', 'pane 2'])
    expect(second).toMatchObject({
      with: [join(first.file, '../../other')],
      transcript: join(first.file, '../talk.jsonl'),
    })
  })

  test('gives the line of an unknown field, and the nearest name', async () => {
    await expect(
      read('[{},\n{ "steps": [\n  { "command": "a" },\n  { "wheel": 1, "att": [0, 0] }] }]'),
    ).rejects.toMatchObject({
      message: 'Story "pane 2" has an unknown field "att" in steps[1].',
      place: { line: 4, column: 17 },
      fix: 'Did you mean "at"?',
    })
  })

  test.each([
    ['{\n  "name": "a"\n  "rows": 9 }', 3, /not JSON: comma expected/],
    ['', 1, /not JSON/],
    [Buffer.from('{\n"name": "caf\xe9" }', 'latin1'), 2, /not UTF-8/],
    ['[\n7]', 2, /must be an object/],
  ])('that is broken is refused by line (%#)', async (text, line, message) => {
    await expect(read(text)).rejects.toMatchObject({
      name: 'Problem',
      place: { line },
      message: expect.stringMatching(message),
    })
  })

  test('is found anywhere in the mod, but not in packages or another mod', () => {
    const names = [
      'b.stories.ts',
      'stories/a.stories.json',
      'node_modules/x/c.stories.ts',
      'inner/d.stories.ts',
      'stories/notes.json',
    ]
    const root = makeFolder({
      ...Object.fromEntries(names.map(name => [name, ''])),
      'inner/.claude-plugin/plugin.json': {},
    })
    expect(filesOfMod(root).filter(isStoryFile)).toEqual(names.slice(0, 2).map(name => join(root, name)))
  })
})

test.each([
  [{ colums: 80 }, 'unknown field "colums". Did you mean "columns"?'],
  [{ steps: [{ comand: 'x' }] }, 'unknown field "comand" in steps[0]. Did you mean "command"?'],
  [{ world: { process: [{ args: ['git'] }] } }, 'unknown field "args" in world.process[0]. Did you mean "argv"?'],
  [
    { steps: [{ command: 'x', snapshot: 'y' }] },
    'unknown field "snapshot" in steps[0]. The fields here are command, on, from.',
  ],
  [{ steps: [{}] }, 'steps[0] must have one of command, prompt'],
  [{ steps: [{ select: 'size' }] }, 'steps[0].value is missing.'],
  [{ steps: [{ pointer: { type: 'down', x: 0, y: 0 } }] }, 'steps[0].client is missing.'],
  [{ steps: [{ client: 'pad', pointer: { type: 'dwn', x: 0, y: 0 } }] }, 'Did you mean "down"?'],
  [{ steps: [{ window: { isFocused: false } }] }, 'unknown field "isFocused" in steps[0].window'],
  [{ site: 'pane' }, 'Did you mean "Pane"?'],
  [{ columns: 1e6 }, 'columns must be a whole number from 10 to 1000, not 1000000.'],
  [{ steps: [{ click: [1] }] }, 'steps[0].click must be [column, row], { key } or { text }.'],
  [{ world: { now: '2026-01-05T09:00:00' } }, 'world.now must be a time with its zone'],
  [{ steps: [{ turn: 1 }] }, 'has a turn step but no transcript'],
  [{ version: 2, hologram: true }, 'is in format version 2; this modstage reads version 1. Update modstage.'],
])('%j is refused', (data, words) => expect(refusal(data)).toContain(words))

test('every recorded story is a valid one', () => {
  const folder = fixture('terminal', 'stories')
  const stories = readdirSync(folder).map(name => JSON.parse(readFileSync(join(folder, name), 'utf8')))
  expect(stories.length).toBeGreaterThan(5)
  for (const story of stories)
    expect(
      refusal(Object.fromEntries(Object.entries(story).filter(([name]) => name !== 'mod' && name !== 'frames'))),
    ).toBeUndefined()
})

test('any data or text is either a story or a Problem', async () => {
  const field = fc.constantFrom(
    ...Object.keys(FULL),
    'wheel',
    'at',
    'click',
    'files',
    'http',
    'model',
    'key',
    '__proto__',
    'constructor',
  )
  const { value } = fc.letrec(tie => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(field, tie('value'), { maxKeys: 3 }),
    ),
  }))
  const clean = JSON.stringify(FULL)
  const spliced = fc
    .tuple(fc.nat(clean.length), fc.string({ maxLength: 3 }))
    .map(([at, text]) => clean.slice(0, at) + text + clean.slice(at + 1))
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        value.map(data => JSON.stringify(data)),
        spliced,
      ),
      async text => {
        const outcome = await read(text).catch(error => error)
        expect(Array.isArray(outcome) || outcome.name === 'Problem', outcome.stack).toBe(true)
      },
    ),
    {
      seed: 10,
      numRuns: Number(process.env.FUZZ_RUNS ?? 400),
      examples: [['['.repeat(50_000)], [`{"nope":${'['.repeat(50_000)}${']'.repeat(50_000)}}`]],
    },
  )
})

test('a key that is written twice is refused, with both lines', async () => {
  const twice = '{\n"steps": [{ "key": "a" }, { "key": ":" }],\n// "name": 1\n"name": "{",\n"steps": []\n}'
  await expect(read(twice)).rejects.toMatchObject({
    message: expect.stringContaining('"steps" is written twice'),
    place: { line: 5 },
    fix: expect.stringContaining('line 2'),
  })
})
