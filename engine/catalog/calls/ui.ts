import { type Fields, fieldsOf, isFields } from '../../protocol/fields.ts'
import { SURFACES } from '../../protocol/surface.ts'
import { boundedData } from '../bounded-data.ts'
import { COLOR_NAMES, NAMED_COLORS } from '../colors.ts'
import { decorations } from '../decorations.ts'
import * as is from '../value-rules.ts'
import { optional } from '../value-rules.ts'
import {
  asOptionalString,
  asString,
  call,
  ifFitting,
  NO_ARGUMENTS,
  orElse,
  reading,
  shortName,
  ifNamed,
} from './call-row.ts'

export const MAX_NOTIFICATION_DELAY_MS = 7 * 24 * 3_600_000
const ASK_HEADER_LENGTH = 12
const CACHED_EVENTS = [
  'ui.render',
  'ui.offer',
  'prompt.section',
  'prompt.context',
  'prompt.attachment',
  'tool.describe',
  'tool.list',
  'tool.offer',
  'command.describe',
  'config.describe',
] as const

const { filledString: id } = is
const flag = optional(is.onlyTrue)
const cells = optional(is.wholeNumberFrom(1))

/** Stricter than a tree's colours, whose names are not looked up. */
const paneColor = is.either<string>(
  'a theme key, a terminal colour name, "transparent", or a hex, rgb() or ansi colour',
  is.oneOf('transparent', ...COLOR_NAMES),
  is.matching('', /^(#([\da-fA-F]{3}){1,2}|rgb\(\s?\d+,\s?\d+,\s?\d+\s?\)|ansi256\(\s?\d+\s?\))$/),
  is.oneOf(...[...NAMED_COLORS.keys()].map(name => `ansi:${name}`)),
)

const notificationKey = is.rule<string>(
  'up to 64 visible characters in words one space apart, and no name that every object has',
  key =>
    typeof key === 'string' &&
    key.length <= 64 &&
    /^[^\s\p{C}]+( [^\s\p{C}]+)*$/u.test(key) &&
    !(key in Object.prototype),
)

const scrollTarget = is.either<'start' | 'end' | { key: string } | { requestId: string }>(
  '"start", "end", { key } or { requestId }',
  is.oneOf('start', 'end'),
  is.shaped({ key: id }),
  is.shaped({ requestId: id }),
)

/** Fewer than two options are made up to two. */
function askOptions(given: unknown): unknown {
  const options = given ?? []
  return Array.isArray(options)
    ? [...options.map(String), ...['Yes', 'No'].slice(0, Math.max(0, 2 - options.length))]
    : given
}

/** What a mod does to the screen: `$.ui`, `$.theme`, and the prompt's box. */
export const UI_CALLS = {
  'ui.resolve': call({
    takes: '...',
    fields: { surface: is.anything, component: is.anything },
    returns: 'at once',
    raises: 'other',
  }),
  'ui.render': call({
    takes: '...',
    fields: { plugin: is.anything, component: is.anything, requestId: is.anything, props: is.anything },
    raises: 'other',
  }),
  'ui.invalidate': call({
    takes: 'event loop',
    reshape: ({ loop = {} }) => ({ agentId: isFields(loop) ? loop.agentId : null }),
    fields: { event: is.oneOf(...CACHED_EVENTS), agentId: optional(id) },
    check: ({ event, agentId }) =>
      agentId !== undefined && event !== 'tool.offer' ? 'agentId goes with "tool.offer" only' : undefined,
    returns: 'nothing',
  }),
  'ui.blit': call({
    fields: {
      requestId: id,
      key: id,
      cells: optional(is.string),
      source: optional(is.record),
      columns: optional(is.anyNumber),
      rows: optional(is.anyNumber),
    },
    check: ({ cells, source }) =>
      (cells === undefined) === (source === undefined) ? 'it takes one of cells and source' : undefined,
  }),

  'ui.log': call({
    takes: 'text ...',
    fields: { text: asString, to: orElse('transcript', is.oneOf('transcript', 'debug')) },
    returns: 'nothing',
  }),
  'ui.status': call({
    takes: 'text',
    reshape: ({ text }) => ({ text: text ?? undefined }),
    fields: { text: asOptionalString },
    returns: 'nothing',
  }),
  'ui.notice': call({
    takes: 'tool_use_id text',
    fields: { tool_use_id: id, text: optional(is.string) },
    returns: 'nothing',
  }),
  'ui.toast': call({
    takes: 'text ...',
    reshape: ({ text, key }) =>
      text === undefined && key !== undefined ? { text: '', isRemoval: true } : { isRemoval: undefined },
    fields: {
      text: asString,
      timeoutMs: reading(
        given => (typeof given === 'number' ? given : undefined),
        optional(is.wholeNumberFrom(1, 60_000)),
      ),
      place: optional(is.oneOf('bar')),
      position: optional(is.oneOf('top', 'bottom')),
      key: optional(shortName),
      priority: optional(is.oneOf('low', 'medium')),
      isRemoval: flag,
    },
    check: ({ place, key, priority }) =>
      !place && (key ?? priority) !== undefined ? 'key and priority go with place: "bar" only' : undefined,
    returns: 'nothing',
  }),
  'ui.notify': call({
    takes: 'text ...',
    fields: {
      text: is.string,
      title: reading((given, { plugin }) => (given === undefined || given === '' ? plugin : given), is.string),
      key: optional(notificationKey),
      delayMs: optional(is.wholeNumberFrom(0, MAX_NOTIFICATION_DELAY_MS)),
      at: optional(is.count),
      untilBack: optional(is.boolean),
    },
    check: ({ delayMs, at }) =>
      delayMs !== undefined && at !== undefined ? 'it takes delayMs or at, not both' : undefined,
  }),
  'ui.cancelNotify': call({ takes: 'key', fields: { key: notificationKey } }),
  'ui.ask': call({
    takes: 'question choices',
    reshape: ({ choices }) => {
      const { options, header, multiSelect } = Array.isArray(choices)
        ? ({ options: choices } as Fields)
        : fieldsOf(choices)
      return { options, header, multiSelect }
    },
    fields: {
      question: is.words,
      options: reading(askOptions, is.listOf(is.string, { most: 4 })),
      header: reading(
        given => (typeof given === 'string' ? given.slice(0, ASK_HEADER_LENGTH) : (given ?? 'Plugin')),
        is.string,
      ),
      multiSelect: reading(given => given === true, is.boolean),
    },
    raises: 'other',
    takesKey: true,
  }),

  'ui.open': call({
    fields: {
      id: shortName,
      title: reading(asOptionalString.read!, optional(is.text)),
      focus: flag,
      closeOnEscape: flag,
      holdToasts: flag,
      backgroundColor: optional(paneColor),
      rows: cells,
      columns: cells,
      placement: ifFitting(is.oneOf('widget', 'full')),
      wait: flag,
    },
    event: { pins: 'id' },
    takesKey: true,
  }),
  'ui.close': call({
    fields: {
      id: shortName,
      origin: reading(() => ({ kind: 'plugin' }), is.shaped({ kind: is.string })),
      value: optional(boundedData),
    },
    event: { pins: 'id', keeps: 'origin' },
  }),
  'ui.panes': NO_ARGUMENTS,
  'ui.place': call({ fields: { id: shortName } }),
  'ui.scroll': call({
    fields: { to: scrollTarget, in: optional(id), block: optional(is.oneOf('start', 'center', 'end', 'nearest')) },
    check: input =>
      typeof input.to === 'string' && input.in === undefined ? `to: "${input.to}" needs the site, as in` : undefined,
    raises: 'floor',
  }),
  'ui.focus': call({ fields: { requestId: id, key: id }, raises: 'other' }),
  'ui.selection': NO_ARGUMENTS,
  'ui.copy': call({ fields: { text: is.string, surface: optional(is.oneOf(...SURFACES)) } }),
  'ui.view': call({ fields: { agentId: ifNamed(id) }, others: 'refused', takesKey: true }),

  'prompt.read': NO_ARGUMENTS,
  'prompt.fill': call({
    fields: {
      text: is.string,
      mode: reading((mode = 'replace') => mode, is.oneOf('replace', 'append', 'insert')),
      decorations: optional(decorations),
      cursor: optional(is.wholeNumber),
    },
    raises: 'engine',
  }),
  'prompt.paint': call({ fields: { text: ifNamed(is.string), decorations } }),
  'prompt.suggest': call({ fields: { text: is.words }, raises: 'engine' }),
}
