import * as v from 'valibot'
import { COMPONENTS } from '../protocol/component.ts'
import { SURFACES, THEMES } from '../protocol/surface.ts'
import { isFields } from '../transcript/fields.ts'

export const STORY_VERSION = 1
const LIMITS = { columns: 1000, rows: 500, steps: 10_000, wheel: 10_000, advanceMs: 366 * 86_400_000 }

export const between = (least: number, most: number) => {
  const message = `must be a whole number from ${least} to ${most}`
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message))
}
export const text = v.string('must be a string')
export const name = v.pipe(text, v.regex(/\S/, 'must not be empty'))
export const flag = v.boolean('must be true or false')
export const object = v.custom<Record<string, unknown>>(isFields, 'must be an object')
export const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, 'must be a list')
export const some = <Item extends v.GenericSchema>(item: Item) => v.pipe(list(item), v.nonEmpty('must not be empty'))
export const table = <Value extends v.GenericSchema>(value: Value) => v.pipe(object, v.record(text, value))
export const oneOf = <const Names extends readonly string[]>(names: Names) =>
  v.picklist(names, `must be one of ${names.join(', ')}`)
const pair = <Item extends v.GenericSchema>(first: Item, second: Item, shape: string) =>
  v.pipe(v.array(v.unknown(), `must be ${shape}`), v.length(2, `must be ${shape}`), v.tuple([first, second]))

/** An issue's message is the list of known fields when the field is unknown, so that the nearest can be suggested. */
export const UNKNOWN_FIELD = 'unknown field; known: '
export const fields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(
    object,
    v.strictObject(entries, issue =>
      issue.expected === 'never' ? UNKNOWN_FIELD + Object.keys(entries).join(' ') : 'is missing',
    ),
  )
export const optionalFields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  fields(v.partial(v.object(entries)).entries)

const columns = between(10, LIMITS.columns)
const rows = between(3, LIMITS.rows)
const coordinate = v.pipe(v.number('must be a number'), v.finite('must be a number'))
const named = (value: Record<string, unknown>) => ('text' in value ? fields({ text: name }) : fields({ key: name }))
const place = v.lazy(value =>
  isFields(value) ? named(value) : pair(coordinate, coordinate, '[column, row], { key } or { text }'),
)

const isHeld = v.optional(v.literal(true, 'must be true, or left out'))
const pointer = fields({
  type: oneOf(['down', 'move', 'up', 'enter', 'leave']),
  x: coordinate,
  y: coordinate,
  fine: v.optional(fields({ x: coordinate, y: coordinate })),
  button: v.optional(oneOf(['left', 'middle', 'right'])),
  shift: isHeld,
  alt: isHeld,
  ctrl: isHeld,
})

/** Each kind of step, by the field that names it. `event` is before `input`, because it has an `input` of its own. */
const STEPS: Record<string, v.ObjectEntries> = {
  command: { command: name },
  prompt: { prompt: name },
  wheel: { wheel: between(-LIMITS.wheel, LIMITS.wheel), at: v.optional(place) },
  hover: { hover: place },
  click: { click: place },
  drag: { drag: pair(place, place, '[from, to]') },
  key: { key: v.pipe(text, v.nonEmpty('must not be empty')) },
  type: { type: text },
  resize: { resize: pair(columns, rows, '[columns, rows]') },
  press: { press: name, link: v.optional(name) },
  event: { event: name, input: v.optional(v.unknown()) },
  input: { input: name, text, submit: v.optional(flag) },
  select: { select: name, value: text },
  pointer: { client: name, pointer },
  post: { client: name, post: v.unknown() },
  window: { window: optionalFields({ isWindowFocused: flag, isMotionReduced: flag }) },
  answer: { answer: text },
  advance: { advance: between(0, LIMITS.advanceMs) },
  mount: { mount: oneOf(COMPONENTS), props: v.optional(object), requestId: v.optional(name) },
  redraw: { redraw: oneOf(COMPONENTS) },
  turn: { turn: between(0, Number.MAX_SAFE_INTEGER) },
  snapshot: { snapshot: name },
}
const VERBS = Object.keys(STEPS)
const stepSchemas = new Map(VERBS.map(verb => [verb, fields(STEPS[verb] ?? {})]))
const verbless = v.pipe(
  optionalFields(
    Object.fromEntries([...VERBS, 'at', 'text', 'value', 'props', 'link', 'client'].map(verb => [verb, v.unknown()])),
  ),
  v.check(() => false, `must have one of ${VERBS.join(', ')}`),
)
const step = v.lazy(value => stepSchemas.get(VERBS.find(verb => isFields(value) && verb in value) ?? '') ?? verbless)

const status = between(100, 599)
export const instant = v.pipe(
  text,
  v.check(
    // With no zone, a time would be read in the machine's own.
    value => /^\d{4}-\d\d-\d\d([T ].+(Z|[+-]\d\d:?\d\d))?$/.test(value) && !Number.isNaN(Date.parse(value)),
    'must be a time with its zone, such as 2026-01-05T09:00:00Z',
  ),
)
const percent = v.pipe(coordinate, v.minValue(0, 'must be 0 or more'))

export const modelReply = v.lazy(value => (isFields(value) ? optionalFields({ match: text, text, status }) : text))

const world = optionalFields({
  now: instant,
  files: table(v.lazy(value => (isFields(value) ? fields({ base64: text }) : text))),
  env: table(text),
  store: object,
  settings: object,
  process: list(
    fields({
      argv: some(text),
      stdout: v.optional(text),
      stderr: v.optional(text),
      exitCode: v.optional(between(0, 255)),
    }),
  ),
  http: list(
    fields({
      url: name,
      method: v.optional(name),
      status: v.optional(status),
      headers: v.optional(table(text)),
      body: v.optional(v.unknown()),
    }),
  ),
  model: list(modelReply),
  mcp: list(fields({ server: name, tool: name, text, isError: v.optional(flag) })),
  usage: optionalFields({
    window: between(1000, 100_000_000),
    rateLimits: list(fields({ kind: name, percentUsed: percent, resetsAt: v.optional(instant) })),
  }),
})

const mask = v.lazy(value =>
  isFields(value) && ('key' in value || 'text' in value)
    ? named(value)
    : fields({ left: coordinate, top: coordinate, columns: percent, rows: percent }),
)
const share = 'must be a number from 0 to 1'

const STORY = {
  $schema: text,
  version: v.literal(STORY_VERSION, `must be ${STORY_VERSION}`),
  name,
  columns,
  rows,
  fullscreen: flag,
  dockColumns: columns,
  paneColumns: columns,
  site: oneOf(COMPONENTS),
  seat: oneOf(['dock', 'inline', 'full', 'widget']),
  surfaces: some(oneOf(SURFACES)),
  themes: some(oneOf(THEMES)),
  scroll: oneOf(['native', 'pointer']),
  device: optionalFields({ graphics: flag, hyperlinks: flag, noFields: flag, largeText: flag }),
  options: object,
  with: list(name),
  world,
  transcript: name,
  steps: v.pipe(list(step), v.maxLength(LIMITS.steps, `must hold at most ${LIMITS.steps} steps`)),
  expect: fields({ fault: text, surfaces: v.optional(some(oneOf(SURFACES))) }),
  mask: list(mask),
  threshold: v.pipe(v.number(share), v.minValue(0, share), v.maxValue(1, share)),
  ignore: list(name),
}
export const STORY_FIELDS = Object.keys(STORY)
export const storySchema = optionalFields(STORY)
