import type { ElementName } from '../protocol/elements.ts'
import { isFields } from '../protocol/fields.ts'
import { LIMITS } from '../protocol/limits.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { clientData } from './client-data.ts'
import { KEYBINDING_ACTIONS } from './keybinding-actions.ts'
import { encodedLength } from './link-target.ts'
import { BOX_HOVER, BOX_PROPS, signedCells, size, TEXT_HOVER, TEXT_PROPS, type PropRules } from './style-props.ts'
import * as is from './value-rules.ts'
import { all, describe, rule, type ValueRule } from './value-rules.ts'

export type ElementRules = {
  /** Absent when any props will do. */
  props?: PropRules
  required?: string[]
  hover?: PropRules
  /** Absent for a leaf. */
  holds?: 'anything' | 'inline'
  /** Two of these, from one plugin, may not share a key. */
  hasUniqueKey?: true
}

export const hotkey = rule(
  'one digit, lower-case letter or ASCII punctuation mark',
  value => typeof value === 'string' && /^[!-@[-~]$/.test(value),
)
export const variant = is.oneOf('primary', 'secondary')
export const role = is.oneOf('dismiss')

const action = all(is.string, value =>
  KEYBINDING_ACTIONS.includes(value as string)
    ? undefined
    : {
        reason: `${describe(value)} is no keybinding action`,
        fix: didYouMean(String(value).slice(0, 100), KEYBINDING_ACTIONS) ?? 'Name one such as "app:cycleDiffBase".',
      },
)

/** Checks each item of a list, and names the one at fault. */
export const listOf =
  (check: ValueRule, { least = 0, most = Infinity } = {}): ValueRule =>
  value => {
    if (!Array.isArray(value)) return { reason: `must be a list, not ${describe(value)}`, fix: 'Pass an array.' }
    if (value.length < least) return { reason: 'is empty', fix: 'Draw something else when there is nothing to list.' }
    if (value.length > most) return { reason: `has more than ${most} entries`, fix: `Show the first ${most}.` }
    for (const [index, item] of value.entries()) {
      const objection = check(item)
      if (objection) return { ...objection, reason: `entry ${index} ${objection.reason}` }
    }
    return undefined
  }

export const option =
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

export const ELEMENT_RULES: Record<ElementName, ElementRules> = {
  Box: { props: BOX_PROPS, hover: BOX_HOVER, holds: 'anything' },
  Text: { props: TEXT_PROPS, hover: TEXT_HOVER, holds: 'inline' },
  Button: {
    props: { ...CONTROL, hotkey, action, variant, role, plain: is.onlyTrue, dimColor: is.boolean },
    required: ['key', 'label'],
    hover: TEXT_HOVER,
    holds: 'anything',
  },
  Input: {
    props: { ...CONTROL, placeholder: is.text, value: is.text, submitLabel: is.text, rows: is.wholeNumberFrom(1) },
    required: ['key'],
    hasUniqueKey: true,
  },
  Select: { props: { ...CONTROL, options, value: is.name }, required: ['key', 'options'], hasUniqueKey: true },
  Link: { props: { href, label: is.filledText }, required: ['href'], holds: 'inline' },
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
  },
  Progress: {
    props: { label: is.filledText, value: is.anyNumber, max: is.anyNumber, valueText: is.text, color: is.color },
    required: ['label'],
  },
  Client: {
    props: {
      key: address,
      module: address,
      props: clientData,
      width: size,
      height: size,
      flexGrow: signedCells,
      autoFocus: is.onlyTrue,
    },
    required: ['key', 'module'],
    hasUniqueKey: true,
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
  },
  Image: {
    props: { key: address, source: is.anything, columns: imageCells, rows: imageCells, alt: is.text },
    required: ['source', 'columns', 'rows', 'alt'],
    hasUniqueKey: true,
  },
  Svg: {
    props: { source: svgSource, alt: is.text, width: pixels, height: pixels, isInteractive: is.boolean },
    required: ['source', 'alt'],
  },
  // A Shader with a bad prop shows its Svg, and the tree stands.
  Shader: { holds: 'anything' },
}
