import type { Fields } from '../../protocol/fields.ts'
import { THEMES } from '../../protocol/surface.ts'
import { between, isRawColor, jsonOf, objectOr, provided } from '../theme/parts.ts'
import { soundRule } from '../theme/sound.ts'
import { styleRule } from '../theme/style.ts'
import * as is from '../value-rules.ts'
import { optional, type ValueRule } from '../value-rules.ts'
import { call, NO_ARGUMENTS, shortName } from './call-row.ts'

const KINDS = ['scene', 'color', 'gradient', 'vector']

const glass = objectOr(
  is.rule('{ blur, tint, opacity } or false', value => value === false),
  is.shaped({
    blur: between(0, 64),
    opacity: between(0, 1),
    tint: optional(is.rule('a hex, rgb() or hsl() colour', isRawColor)),
  }),
)

const scene = is.shaped({ scene: shortName, glass: optional(glass) })
const ground = is.all<unknown>(
  provided<Fields>(given => given.glass === undefined, 'has glass, which only a scene takes'),
  is.shaped({ gradient: optional(is.record), vector: optional(is.record) }),
  jsonOf(480),
)

const backdrop: ValueRule = is.all<unknown>(
  is.record,
  provided<Fields>(given => given.image === undefined, 'cannot be an image: draw it as SVG in a scene'),
  provided<Fields>(
    given => KINDS.filter(kind => given[kind] !== undefined).length === 1,
    `must have exactly one of ${is.listed(KINDS, 'and')}`,
  ),
  given => ((given as Fields).scene === undefined ? ground : scene)(given),
)

export const THEME_CALLS = {
  'theme.set': call({
    fields: {
      backdrop: optional(backdrop),
      overrideColorScheme: optional(is.oneOf(...THEMES)),
      colors: optional(is.all<unknown>(is.record, jsonOf(1500, 65_536))),
      sound: optional(soundRule),
      style: optional(styleRule),
    },
    others: 'refused',
    check: input => (Object.keys(input).length > 0 ? undefined : 'it names nothing: $.theme.clear() clears the theme'),
  }),
  'theme.clear': NO_ARGUMENTS,
}
