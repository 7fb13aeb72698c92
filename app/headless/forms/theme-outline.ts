import { isFields } from '../../../engine/protocol/fields.ts'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { soundsOf } from '../../../engine/protocol/mod-theme.ts'
import { printable } from '../../../engine/protocol/printable.ts'
import { counted } from '../../../engine/wording/counted.ts'
import { digest } from '../../../engine/wording/safe-name.ts'
import { whyNoGround } from '../../../renderers/dom/theme/ground.ts'
import { lookOf } from '../../../renderers/dom/theme/look-of.ts'
import { whyDropped } from '../../../renderers/dom/theme/palette.ts'
import { quote } from './outline.ts'

/** Path data and the like, which no reader wants spelt out. */
const LONGEST_VALUE = 80

const hashed = (value: unknown): string => `sha256:${digest(JSON.stringify(value), 12)}`

function fieldLines(fields: object, indent: string): string[] {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined)
  return given
    .toSorted(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .flatMap(([key, value]) => {
      const [name, text] = [indent + printable(key), quote(value)]
      if (text.length <= LONGEST_VALUE) return `${name} ${text}`
      return isFields(value) || Array.isArray(value)
        ? [name, ...fieldLines(value, `${indent}  `)]
        : `${name} ${hashed(value)}`
    })
}

/** A mod's theme as text: what it set, and what the surface makes of it. */
export function themeOutline(frame: Frame): string[] {
  const { modTheme, surface } = frame
  if (!modTheme || surface === 'terminal') return []
  const { plugin, sound, colors, ...attributes } = modTheme
  const { theme, palette } = lookOf(frame, surface)
  const [noPalette, noGround] = [palette && whyDropped(palette), whyNoGround(modTheme)]
  const inputs = isFields(colors?.inputs) ? { [theme]: colors.inputs[theme] } : colors?.inputs
  return [
    `Theme of ${printable(plugin)}, in ${theme} mode`,
    ...(noPalette ? [`  the palette is dropped: ${noPalette}`] : []),
    ...(noGround ? [`  the ground is dropped: ${printable(noGround)}`] : []),
    ...(sound ? [`  sound ${soundsOf(modTheme).join(', ')} ${hashed(sound)}`] : []),
    ...fieldLines({ ...attributes, colors: colors && { ...colors, inputs } }, '  '),
  ]
}

/** Changes with all that a shader's picture depends on. */
export function playbackOutline({ program, playback }: SiteFrame): string[] {
  if (!playback) return []
  if (!program) return [`the shader is not played: ${playback.stillBecause === 'motion' ? 'Reduce Motion' : 'refused'}`]
  const presses = playback.inputs.filter(({ type }) => type === 'down').length
  const after =
    playback.inputs.length > 1 ? `, after ${counted(presses, 'press', 'presses')} ${hashed(playback.inputs)}` : ''
  return [`shader sha256:${program.digest} at ${playback.time} ms${after}`]
}
