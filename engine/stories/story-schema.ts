import * as v from 'valibot'
import { COMPONENTS } from '../protocol/component.ts'
import { SURFACES, THEMES } from '../protocol/surface.ts'
import {
  amount,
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
  rows,
  some,
  text,
} from '../schema/parts.ts'
import { world } from '../schema/world.ts'
import { stepSchema } from '../steps/step-schema.ts'
import { isFields } from '../protocol/fields.ts'

export const STORY_VERSION = 1
const MOST_STEPS = 10_000

const mask = forms(
  {
    text: fields({ text: name }),
    key: fields({ key: name }),
    cells: fields({ left: number, top: number, columns: amount, rows: amount }),
  },
  value => (['text', 'key'] as const).find(field => isFields(value) && field in value) ?? 'cells',
)
const share = 'must be a number from 0 to 1'

const STORY = {
  $schema: text,
  version: v.literal(STORY_VERSION, `must be ${STORY_VERSION}`),
  name,
  recorded: flag,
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
  steps: v.pipe(list(stepSchema), v.maxLength(MOST_STEPS, `must hold at most ${MOST_STEPS} steps`)),
  expect: v.pipe(
    optionalFields({ fault: text, blank: onlyTrue, surfaces: some(oneOf(SURFACES)) }),
    v.check(({ fault, blank }) => (fault === undefined) !== (blank === undefined), 'must have either fault or blank'),
  ),
  mask: list(mask),
  threshold: v.pipe(v.number(share), v.minValue(0, share), v.maxValue(1, share)),
  ignore: list(name),
}
export const STORY_FIELDS = Object.keys(STORY)
export const storySchema = optionalFields(STORY)

/** A file of several stories. An editor looks for `$schema` only in an object. */
export const storyListSchema = fields({ $schema: v.optional(text), stories: list(v.unknown()) })
