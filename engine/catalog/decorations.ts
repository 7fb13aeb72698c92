import type { Fields } from '../protocol/fields.ts'
import * as is from './value-rules.ts'
import { optional } from './value-rules.ts'

const DECORATION = {
  start: is.wholeNumber,
  end: is.wholeNumber,
  color: optional(is.color),
  backgroundColor: optional(is.color),
  dimColor: optional(is.boolean),
  bold: optional(is.boolean),
  italic: optional(is.boolean),
  underline: optional(is.boolean),
  strikethrough: optional(is.boolean),
  virtualText: optional(is.string),
}

/** The runs that a mod paints over the prompt's draft. */
export const decorations = is.listOf(
  is.all(is.shaped(DECORATION), run => {
    const stray = Object.keys(run as Fields).find(name => !Object.hasOwn(DECORATION, name))
    return stray === undefined ? undefined : { reason: `has no ${is.describe(stray)}`, fix: 'Take it out.' }
  }),
)
