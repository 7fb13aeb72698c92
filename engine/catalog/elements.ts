import { isFields } from '../protocol/fields.ts'
import { LIMITS } from '../protocol/limits.ts'
import type { Surface } from '../protocol/surface.ts'
import type { ElementName } from '../protocol/tree.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { boundedData } from './bounded-data.ts'
import { KEYBINDING_ACTIONS } from './keybinding-actions.ts'
import { encodedLength } from './link-target.ts'
import { BOX_HOVER, BOX_PROPS, signedCells, size, TEXT_HOVER, TEXT_PROPS } from './style-props.ts'
import * as is from './value-rules.ts'
import { all, describe, listOf, rule, type ValueRule, type Shape } from './value-rules.ts'

export type Handler = 'onPress' | 'onSubmit' | 'onInput' | 'onSelect' | 'onLinkPress'

/** All that is known of an element but its drawing. */
export type ElementRow = {
  /** The surfaces that lack it, and draw a fragment in its place. */
  missingOn?: Surface[]
  /** What a tree is refused for. Absent when any props will do. */
  props?: Shape
  /**
   * The props that its constructor keeps, in that order; any other is dropped. What fails one of these rules throws in
   * the hook, before a tree is refused. Absent when it keeps them all.
   */
  kept?: Shape
  required?: string[]
  hover?: Shape
  /** Absent for a leaf. */
  holds?: 'anything' | 'inline'
  /** Two of these, from one plugin, may not share a key. */
  hasUniqueKey?: true
  /** The props that count as text, and are cut when a tree has too much. */
  texts?: string[]
  /** The handler that it needs, and then any that it may have. */
  handlers?: [Handler, ...Handler[]]
  /** The field that names the plugin that drew it. */
  stamp?: string
  /** A Client's module is handed its constructor, or may not draw it at all. */
  inClient?: 'handed' | 'refused'
}

const hotkey = rule(
  'one digit, lower-case letter or ASCII punctuation mark',
  value => typeof value === 'string' && /^[!-@[-~]$/.test(value),
)
const variant = is.oneOf('primary', 'secondary')
const role = is.oneOf('dismiss')

const action = all(is.string, value =>
  KEYBINDING_ACTIONS.includes(value as string)
    ? undefined
    : {
        reason: `${describe(value)} is no keybinding action`,
        fix: didYouMean(String(value).slice(0, 100), KEYBINDING_ACTIONS) ?? 'Name one such as "app:cycleDiffBase".',
      },
)

const option =
  (value: ValueRule, label: ValueRule): ValueRule =>
  item => {
    if (!isFields(item)) return { reason: `is ${describe(item)}`, fix: 'Write each option as { value, label }.' }
    const [field, objection] = value(item.value)
      ? ['value', value(item.value)]
      : ['label', item.label === undefined ? undefined : label(item.label)]
    return objection && { ...objection, reason: `${field} ${objection.reason}` }
  }

const options = all(listOf(option(is.name, is.text), { least: 1, most: LIMITS.selectOptions }), list => {
  const values = (list as { value: string }[]).map(({ value }) => value)
  const repeated = values.find((value, index) => values.indexOf(value) !== index)
  if (repeated === undefined) return undefined
  return { reason: `has the value ${describe(repeated)} twice`, fix: 'Give each option a value of its own.' }
})

/** An `href` that is no string is drawn as plain text, so only its length can refuse a tree. */
const href: ValueRule = value =>
  typeof value === 'string' && (value.length > LIMITS.href || encodedLength(value) > LIMITS.href)
    ? { reason: `is longer than ${LIMITS.href} characters once percent-encoded`, fix: 'Shorten the address.' }
    : undefined

const svgSource = all(is.filledString, value =>
  (value as string).length > LIMITS.svgSource
    ? {
        reason: `longer than ${LIMITS.svgSource} characters`,
        fix: 'Round its numbers, draw fewer points, or split it over several Svg elements.',
      }
    : undefined,
)

const pixels = rule(
  `a number above 0 and at most ${LIMITS.svgSide}`,
  value => value !== 0 && is.isWithin(value, 0, LIMITS.svgSide),
)
const address = all(is.filledString, is.name)
const imageCells = is.wholeNumberFrom(1, LIMITS.imageCells)
const CONTROL = { key: is.filledString, label: is.text, autoFocus: is.onlyTrue }

const { anything, string, filledString: key, onlyTrue: autoFocus, wholeNumber } = is
const imageSource = rule(
  'an object such as { png } or { file, format }',
  value => typeof value === 'object' && value !== null,
)

export const ELEMENTS: Record<ElementName, ElementRow> = {
  Box: { props: BOX_PROPS, hover: BOX_HOVER, holds: 'anything', inClient: 'handed' },
  Text: { props: TEXT_PROPS, hover: TEXT_HOVER, holds: 'inline', inClient: 'handed' },
  Button: {
    props: { ...CONTROL, hotkey, action, variant, role, plain: is.onlyTrue, dimColor: is.boolean },
    required: ['key', 'label'],
    hover: TEXT_HOVER,
    holds: 'anything',
    kept: { hotkey, action: key, plain: is.onlyTrue, dimColor: is.boolean, variant, role, autoFocus },
    handlers: ['onPress'],
    inClient: 'handed',
  },
  Input: {
    props: { ...CONTROL, placeholder: is.text, value: is.text, submitLabel: is.text, rows: is.wholeNumberFrom(1) },
    required: ['key'],
    hasUniqueKey: true,
    kept: {
      key,
      label: string,
      placeholder: string,
      value: string,
      submitLabel: string,
      rows: is.wholeNumberFrom(1),
      autoFocus,
    },
    texts: ['label', 'placeholder', 'submitLabel'],
    handlers: ['onSubmit', 'onInput'],
    inClient: 'handed',
  },
  Select: {
    props: { ...CONTROL, options, value: is.name },
    required: ['key', 'options'],
    hasUniqueKey: true,
    kept: { key, options: listOf(option(string, string), { least: 1 }), label: string, value: string, autoFocus },
    handlers: ['onSelect'],
    inClient: 'handed',
  },
  Link: {
    props: { href, label: is.filledText },
    required: ['href'],
    holds: 'inline',
    kept: { href: string, label: string },
    texts: ['label'],
    inClient: 'handed',
  },
  Code: {
    props: {
      source: is.text,
      language: is.name,
      path: is.name,
      startLine: is.wholeNumberFrom(1, LIMITS.startLine),
      format: is.oneOf('source', 'diff'),
      wrap: is.oneOf('wrap', 'truncate-end'),
    },
    required: ['source'],
    kept: { source: string, language: anything, path: anything, startLine: anything, format: anything, wrap: anything },
    texts: ['source'],
    inClient: 'handed',
  },
  Markdown: {
    props: {
      text: is.text,
      key: address,
      dimColor: is.boolean,
      pressableLinks: listOf(all(is.filledString, is.atMost(LIMITS.href), is.text), { most: LIMITS.pressableLinks }),
    },
    required: ['text'],
    hasUniqueKey: true,
    kept: { text: string, key, dimColor: is.boolean, pressableLinks: listOf(key) },
    texts: ['text'],
    handlers: ['onLinkPress'],
    inClient: 'handed',
  },
  Progress: {
    props: { label: is.filledText, value: is.anyNumber, max: is.anyNumber, valueText: is.text, color: is.color },
    required: ['label'],
    kept: { label: string, value: anything, max: anything, valueText: anything, color: anything },
    inClient: 'refused',
  },
  Client: {
    props: {
      key: address,
      module: address,
      props: boundedData,
      width: size,
      height: size,
      flexGrow: signedCells,
      autoFocus: is.onlyTrue,
    },
    required: ['key', 'module'],
    hasUniqueKey: true,
    kept: { key, module: key, props: anything, width: anything, height: anything, flexGrow: anything, autoFocus },
    missingOn: ['vscode', 'mobile'],
    stamp: 'client',
    inClient: 'refused',
  },
  Raster: {
    props: {
      key: address,
      columns: is.wholeNumberFrom(1, LIMITS.rasterColumns),
      rows: is.wholeNumberFrom(1, LIMITS.rasterRows),
      cells: is.string,
    },
    required: ['key', 'columns', 'rows', 'cells'],
    hasUniqueKey: true,
    kept: { key, columns: wholeNumber, rows: wholeNumber, cells: string },
    missingOn: ['desktop', 'vscode', 'mobile'],
    stamp: 'raster',
    inClient: 'refused',
  },
  Image: {
    props: { key: address, source: is.anything, columns: imageCells, rows: imageCells, alt: is.text },
    required: ['source', 'columns', 'rows', 'alt'],
    hasUniqueKey: true,
    kept: { key, source: imageSource, columns: wholeNumber, rows: wholeNumber, alt: string },
    texts: ['alt'],
    stamp: 'image',
    inClient: 'refused',
  },
  Svg: {
    props: { source: svgSource, alt: is.text, width: pixels, height: pixels, isInteractive: is.boolean },
    required: ['source', 'alt'],
    kept: { source: string, alt: string, width: anything, height: anything, isInteractive: anything },
    missingOn: ['terminal'],
    texts: ['alt'],
  },
  // A Shader with a bad prop shows its Svg, and the tree stands.
  Shader: { holds: 'anything', missingOn: ['terminal', 'vscode'], stamp: 'shader' },
}

export const ELEMENT_NAMES = Object.keys(ELEMENTS) as ElementName[]

/** The row of whatever a node gives as its `type`. */
export const elementNamed = (name: unknown): ElementRow | undefined =>
  typeof name === 'string' && Object.hasOwn(ELEMENTS, name) ? ELEMENTS[name as ElementName] : undefined

export const hasElement = (surface: Surface, name: ElementName): boolean => !ELEMENTS[name].missingOn?.includes(surface)
