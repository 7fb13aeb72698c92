import * as v from 'valibot'
import { COMPONENTS } from '../protocol/component.ts'
import { EFFORTS, type Place, type Step, type StepForms, type StepKind } from '../protocol/step.ts'
import { SURFACES } from '../protocol/surface.ts'
import {
  between,
  columns,
  fields,
  flag,
  forms,
  list,
  name,
  number,
  object,
  oneOf,
  onlyTrue,
  optionalFields,
  pair,
  rows,
  text,
} from '../schema/parts.ts'
import { worldChange } from '../schema/world.ts'
import type { Driver } from '../session/session-contract.ts'
import { isFields } from '../protocol/fields.ts'
import { checkExpectation } from './expect.ts'
import { findControl } from './find.ts'
import * as gestures from './gestures.ts'
import { revealElement, viewOf } from './places.ts'

/** All that there is to know of one kind of step. */
type Row<Form> = {
  /** The schema of each of its fields. */
  fields: Record<keyof Form, v.GenericSchema>
  /** In a few words. */
  describe(step: Form): string
} & (
  | {
      /** What the person does to the surface. It throws a `Problem`, before it does anything, when it cannot be done. */
      gesture: gestures.Gesture<Form>
    }
  | { play(driver: Driver, step: Form): void | Promise<void> }
)

const MOST = { wheel: 10_000, advanceMs: 366 * 86_400_000 }

export const appSurface = oneOf(SURFACES.filter(surface => surface !== 'terminal'))

const isTrue = v.literal(true, 'must be true')
const nth = v.optional(between(1, 100_000))
const cell = pair(number, number, '[column, row]')
const place = forms(
  {
    cell: pair(number, number, '[column, row], { key } or { text }'),
    site: fields({ site: name, cell, path: v.optional(text) }),
    text: fields({ text: name }),
    key: fields({ key: name, nth, cell: v.optional(cell) }),
  },
  value => (!isFields(value) ? 'cell' : 'site' in value ? 'site' : 'text' in value ? 'text' : 'key'),
)
const focusTarget = forms(
  {
    prompt: v.literal('prompt', "must be { key }, { site } or 'prompt'"),
    site: fields({ site: name }),
    key: fields({ key: name, nth }),
  },
  value => (!isFields(value) ? 'prompt' : 'site' in value ? 'site' : 'key'),
)
const element = forms(
  { site: fields({ site: name, path: text }), text: fields({ text: name }), key: fields({ key: name, nth }) },
  value => (!isFields(value) ? 'key' : 'site' in value ? 'site' : 'text' in value ? 'text' : 'key'),
)
const toolCall = fields({
  tool: name,
  input: v.optional(object),
  output: v.optional(text),
  result: v.optional(v.unknown()),
  error: v.optional(text),
})
const isHeld = v.optional(onlyTrue)
const pointerEvent = fields({
  type: oneOf(['down', 'move', 'up', 'enter', 'leave']),
  x: number,
  y: number,
  fine: v.optional(fields({ x: number, y: number })),
  button: v.optional(oneOf(['left', 'middle', 'right'])),
  shift: isHeld,
  alt: isHeld,
  ctrl: isHeld,
})
const sizes = forms(
  {
    pair: pair(columns, rows, '[columns, rows]'),
    named: optionalFields({ columns, rows, dockColumns: columns, paneColumns: columns }),
  },
  value => (isFields(value) ? 'named' : 'pair'),
)
const expectation = v.pipe(
  optionalFields({
    text: name,
    noText: name,
    key: name,
    noKey: name,
    focused: v.union([name, flag], 'must be a key, or true or false'),
    offset: between(0, Number.MAX_SAFE_INTEGER),
  }),
  v.check(given => Object.keys(given).length > 0, 'must have one of text, noText, key, noKey, focused, offset'),
)

const numbered = (key: string, which = 1): string => (which > 1 ? `${key} (${which})` : key)
const listed = (record: object): string => Object.entries(record).flat().join(' ')

function describePlace(at: Place): string {
  if (Array.isArray(at)) return at.map(Math.floor).join(',')
  if ('text' in at) return at.text
  const within = 'site' in at ? at.site : numbered(at.key, at.nth)
  return at.cell ? `${describePlace(at.cell)} in ${within}` : within
}

function tellClient(driver: Driver, key: string, message: Parameters<Driver['tellClient']>[1]): Promise<void> {
  const { site, plugin } = findControl(viewOf(driver), { key }, 'Client')
  return driver.tellClient({ site: site.id, plugin, key }, message)
}

/** A step is of the first kind whose name it has as a field: `event` has an `input` of its own. */
export const KINDS: { [Kind in StepKind]: Row<StepForms[Kind]> } = {
  command: {
    fields: { command: name },
    describe: ({ command }) => `/${command}`,
    play: (driver, { command }) => driver.command(command),
  },
  prompt: {
    fields: {
      prompt: name,
      calls: v.optional(list(toolCall)),
      reply: v.optional(text),
      pause: v.optional(oneOf(['running', 'asking'])),
      effort: v.optional(oneOf(EFFORTS)),
    },
    describe: ({ prompt }) => `prompt ${prompt}`,
    play: (driver, { prompt, calls, reply, pause, effort }) => driver.prompt(prompt, { calls, reply, pause, effort }),
  },
  turn: {
    fields: { turn: between(0, Number.MAX_SAFE_INTEGER) },
    describe: ({ turn }) => `turn ${turn}`,
    play: (driver, { turn }) => driver.playToTurn(turn),
  },
  advance: {
    fields: { advance: between(0, MOST.advanceMs) },
    describe: ({ advance }) => `wait ${advance / 1000} s`,
    play: (driver, { advance }) => driver.advance(advance),
  },
  event: {
    fields: { event: name, input: v.optional(v.unknown()) },
    describe: ({ event }) => `event ${event}`,
    play: (driver, { event, input = {} }) => driver.raise(event, input),
  },
  press: {
    fields: { press: name, link: v.optional(name), nth },
    describe: step => `press ${step.link ?? numbered(step.press, step.nth)}`,
    gesture: gestures.press,
  },
  input: {
    fields: { input: name, text, submit: v.optional(flag), nth },
    describe: step => `input ${numbered(step.input, step.nth)}`,
    gesture: gestures.input,
  },
  select: {
    fields: { select: name, value: text, nth },
    describe: step => `select ${step.value} in ${numbered(step.select, step.nth)}`,
    gesture: gestures.select,
  },
  focus: {
    fields: { focus: focusTarget },
    describe: ({ focus }) =>
      `focus ${focus === 'prompt' ? 'the prompt' : 'site' in focus ? focus.site : describePlace(focus)}`,
    gesture: gestures.focus,
  },
  answer: { fields: { answer: text }, describe: ({ answer }) => `answer ${answer}`, gesture: gestures.answer },
  tick: { fields: { tick: text }, describe: ({ tick }) => `tick ${tick}`, gesture: gestures.tick },
  dismiss: { fields: { dismiss: name }, describe: ({ dismiss }) => `dismiss ${dismiss}`, gesture: gestures.dismiss },
  showPane: {
    fields: { showPane: name },
    describe: ({ showPane }) => `show ${showPane}`,
    gesture: (driver, { showPane }) => [{ type: 'show-pane', id: gestures.paneId(driver, showPane) }],
  },
  closePane: {
    fields: { closePane: name },
    describe: ({ closePane }) => `close ${closePane}`,
    gesture: (driver, { closePane }) => [{ type: 'close-pane', id: gestures.paneId(driver, closePane) }],
  },
  toggleBand: {
    fields: { toggleBand: isTrue },
    describe: () => 'toggle the band',
    gesture: () => [{ type: 'toggle-band' }],
  },
  wheel: {
    fields: { wheel: between(-MOST.wheel, MOST.wheel), at: v.optional(place) },
    describe: ({ wheel, at }) => `wheel ${wheel}${at ? ` at ${describePlace(at)}` : ''}`,
    gesture: gestures.wheel,
  },
  reveal: {
    fields: { reveal: element },
    describe: ({ reveal }) => `reveal ${'site' in reveal ? `an element of ${reveal.site}` : describePlace(reveal)}`,
    play: (driver, { reveal }) => revealElement(driver, reveal),
  },
  hover: {
    fields: { hover: v.nullable(place) },
    describe: ({ hover }) => (hover ? `hover ${describePlace(hover)}` : 'the pointer leaves'),
    gesture: (driver, { hover }) => (hover ? gestures.point(driver, 'move', hover) : [{ type: 'pointer-leave' }]),
  },
  click: {
    fields: { click: place },
    describe: ({ click }) => `click ${describePlace(click)}`,
    gesture: gestures.click,
  },
  drag: {
    fields: { drag: pair(place, place, '[from, to]') },
    describe: ({ drag }) => `drag ${drag.map(describePlace).join(' to ')}`,
    gesture: gestures.drag,
  },
  down: {
    fields: { down: place },
    describe: ({ down }) => `hold ${describePlace(down)}`,
    gesture: (driver, { down }) => gestures.point(driver, 'down', down),
  },
  up: {
    fields: { up: place },
    describe: ({ up }) => `release ${describePlace(up)}`,
    gesture: (driver, { up }) => gestures.point(driver, 'up', up),
  },
  key: {
    fields: { key: v.pipe(text, v.nonEmpty('must not be empty')) },
    describe: ({ key }) => `key ${key}`,
    gesture: (_, { key: keys }) => (keys.match(/\S+/g) ?? ['space']).map(key => ({ type: 'key', key })),
  },
  type: {
    fields: { type: text, into: v.optional(name), nth },
    describe: step => `type ${step.type}${step.into === undefined ? '' : ` into ${numbered(step.into, step.nth)}`}`,
    gesture: gestures.type,
  },
  paste: {
    fields: { paste: text },
    describe: ({ paste }) => `paste ${paste}`,
    gesture: (_, { paste }) => [{ type: 'text', text: paste }],
  },
  pointer: {
    fields: { client: name, pointer: pointerEvent },
    describe: ({ client, pointer }) => `pointer ${String(pointer.type)} in ${client}`,
    play: (driver, { client, pointer }) => tellClient(driver, client, { pointer }),
  },
  post: {
    fields: { client: name, post: v.unknown() },
    describe: ({ client }) => `post from ${client}`,
    play: (driver, { client, post }) => tellClient(driver, client, { post }),
  },
  window: {
    fields: { window: optionalFields({ isWindowFocused: flag, isMotionReduced: flag }) },
    describe: ({ window }) => `window ${listed(window)}`,
    play: (driver, { window }) => driver.setWindow(window),
  },
  resize: {
    fields: { resize: sizes },
    describe: ({ resize }) => `resize ${Array.isArray(resize) ? resize.join(',') : listed(resize)}`,
    gesture: (_, { resize }) => [
      { type: 'resize', ...(Array.isArray(resize) ? { columns: resize[0], rows: resize[1] } : resize) },
    ],
  },
  mount: {
    fields: { mount: oneOf(COMPONENTS), props: v.optional(object), requestId: v.optional(name) },
    describe: ({ mount }) => `mount ${mount}`,
    play: (driver, step) => driver.mount(step),
  },
  redraw: {
    fields: { redraw: oneOf(COMPONENTS) },
    describe: ({ redraw }) => `redraw ${redraw}`,
    play: (driver, { redraw }) => driver.redraw(redraw),
  },
  reload: { fields: { reload: isTrue }, describe: () => 'reload', play: driver => driver.reload() },
  attach: {
    fields: { attach: appSurface },
    describe: ({ attach }) => `attach ${attach}`,
    play: (driver, { attach }) => driver.attach(attach),
  },
  detach: {
    fields: { detach: appSurface },
    describe: ({ detach }) => `detach ${detach}`,
    play: (driver, { detach }) => driver.detach(detach),
  },
  exit: { fields: { exit: isTrue }, describe: () => 'exit', play: driver => driver.exit() },
  world: {
    fields: { world: worldChange },
    describe: ({ world }) => `change ${Object.keys(world).join(', ')}`,
    play: (driver, { world }) => driver.changeWorld(world),
  },
  expect: {
    fields: { expect: expectation },
    describe: ({ expect }) => `expect ${listed(expect)}`,
    play: (driver, { expect }) => checkExpectation(viewOf(driver), expect),
  },
  snapshot: { fields: { snapshot: name }, describe: ({ snapshot }) => `snapshot ${snapshot}`, play: () => undefined },
}

export const STEP_KINDS = Object.keys(KINDS) as StepKind[]

export const kindOf = (step: object): StepKind | undefined => STEP_KINDS.find(kind => kind in step)

/** A step with its kind for a tag, so that the compiler narrows it and finds a missing case. */
export type ParsedStep<Kinds extends StepKind = StepKind> = {
  [Kind in Kinds]: { kind: Kind } & StepForms[Kind] & Pick<Step, 'on' | 'from'>
}[Kinds]

/** For a step that its schema has passed. Nothing else tells steps apart by their fields. */
export const parseStep = (step: Step): ParsedStep => ({ ...step, kind: kindOf(step) }) as ParsedStep

export const rowOf = <Kind extends StepKind>({ kind }: ParsedStep<Kind>): Row<StepForms[Kind]> => KINDS[kind]

/** Such as `/files` or `wheel 3 at 50,12 on terminal`. */
export function describeStep(step: Step): string {
  const parsed = parseStep(step)
  const on = step.on === undefined ? '' : ` on ${[step.on].flat().join(', ')}`
  return `${rowOf(parsed).describe(parsed)}${step.from ? ` from ${step.from}` : ''}${on}`
}
