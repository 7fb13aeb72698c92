import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import { checkStories } from '../../../engine/stories/check-story.ts'
import { formatStory } from '../../../engine/stories/format-story.ts'
import { JSON_SCHEMAS } from '../../../scripts/json-schemas.ts'
import { fixture, makeMod } from '../../support/cli.ts'

const ajv = new Ajv({ strictTuples: false })
const [isStoryFile, isConfig] = [JSON_SCHEMAS.story, JSON_SCHEMAS.config].map(schema => ajv.compile(schema))

function loads(data) {
  try {
    return checkStories(data, 'a.stories.json', () => undefined).length > 0
  } catch {
    return false
  }
}

test.each([
  [true, { $schema: 'x', steps: [{ click: [1, 2], on: 'desktop' }, { hover: null }, { resize: { rows: 9 } }] }],
  [true, [{ mask: [{ key: 'a' }], steps: [{ drag: [{ text: 'a' }, { site: 'Pane', cell: [0, 0] }] }] }]],
  [true, { $schema: 'x', stories: [{ world: { files: { a: 'b', c: null }, model: ['a', { status: 500 }] } }] }],
  [false, { stories: [{ stpes: [] }] }],
  [false, { stories: [], name: 'a' }],
  [false, { steps: [{ prss: 'a' }] }],
  [false, { steps: [{ click: [1] }] }],
  [false, { steps: [{ click: { key: 1 } }] }],
  [false, { steps: [{ focus: 'pane' }] }],
  [false, { steps: [{ command: 'a', on: 'watch' }] }],
  [false, { columns: 2 }],
  [false, { world: { process: [{ stdout: 'a' }] } }],
])('the schema and the loader both say %s of %j', (isValid, data) => {
  expect([isStoryFile(data), loads(data)]).toEqual([isValid, isValid])
})

test("the schema takes each of the fixtures' stories", () => {
  const files = readdirSync(fixture(), { recursive: true }).filter(file => file.endsWith('.stories.json'))
  expect(files.length).toBeGreaterThan(0)
  expect(files.filter(file => !isStoryFile(JSON.parse(readFileSync(fixture(file), 'utf8'))))).toEqual([])
})

test("the config's schema", () => {
  expect(isConfig({ $schema: 'x', snapshots: { dir: '../snapshots', pictures: false } })).toBe(true)
  expect(isConfig({ snapshots: { pictures: 'no' } })).toBe(false)
})

test('a recorded story names its schema', () => {
  const { text } = formatStory({ steps: [] }, join(makeMod(''), 'stories', 'a.stories.json'))
  expect(JSON.parse(text).$schema).toBe('../.modstage/story.schema.json')
})
