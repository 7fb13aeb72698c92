import type { ModTheme, StyledPart, StyleRule } from '../../../engine/protocol/mod-theme.ts'
import { contrastOf, LEAST_CONTRAST, over } from './contrast.ts'
import { colorsIn } from './fill-style.ts'
import { type ThemedLook, themeColor } from './look-of.ts'

/**
 * What is drawn of a part's rules. `faint` is the contrast for which its colours were dropped, and `hasPlate` says that
 * its `backgroundColor` lies over a sliced drawing, under the words.
 */
export type PartRule = { rule: StyleRule; heading: StyleRule; faint?: number; hasPlate: boolean }

const MESSAGE_NAMES = { UserMessage: 'user-message', AssistantMessage: 'assistant-message' }

/** Behind a message on a backdrop may be anything: the darkest, the lightest, or the colour of its own words. */
function leastContrast(rule: StyleRule, { backdrop }: ModTheme, look: ThemedLook): number {
  const hex = (color: string) => themeColor(color, look)
  const ink = hex(rule.color ?? 'text-primary')
  const grounds = backdrop ? ['#000000', '#ffffff', ink.slice(0, 7)] : [hex('surface-1')]
  const flat = grounds.map(ground => over(hex(rule.backgroundColor ?? 'transparent'), ground))
  const filled = colorsIn(rule.fill ?? {}).flatMap(color => flat.map(under => over(hex(color), under)))
  return Math.min(...(rule.fill?.gradient ? filled : [...flat, ...filled]).map(paper => contrastOf(ink, paper)))
}

export const rulesFor = (theme: ModTheme, part: StyledPart | 'Text' | 'Heading'): StyleRule[] =>
  [theme.style?.[part] ?? {}].flat()

/** The rule for the `index`th row of its kind, over the palette's message colours and `Text`. */
export function partRule(theme: ModTheme, look: ThemedLook, part: StyledPart, index: number): PartRule {
  const own = rulesFor(theme, part)
  const name = part === 'ToolUse' || look.surface !== 'desktop' ? undefined : MESSAGE_NAMES[part]
  const token = (use: string) => (look.tokens[`${use}-${name}`] ? `${use}-${name}` : undefined)
  const words = name && rulesFor(theme, 'Text')[0]
  const rule: StyleRule = {
    backgroundColor: token('bg'),
    ...words,
    ...(token('text') && { color: token('text') }),
    ...own[index % own.length],
  }
  const heading = name ? rulesFor(theme, 'Heading')[0]! : {}

  const isSliced = rule.fill?.vector?.slice !== undefined
  const contrastWith = (change: StyleRule) => leastContrast({ ...rule, ...change }, theme, look)
  const hasPlate = isSliced && contrastWith({ backgroundColor: undefined }) < LEAST_CONTRAST
  const drawn = !isSliced ? {} : hasPlate ? { fill: undefined } : { backgroundColor: undefined }
  const contrast = (rule.color ?? rule.backgroundColor ?? rule.fill) ? contrastWith(drawn) : Infinity
  const isHeadingFaint = heading.color && contrastWith({ ...drawn, color: heading.color }) < LEAST_CONTRAST
  if (contrast >= LEAST_CONTRAST)
    return { rule, heading: isHeadingFaint ? { ...heading, color: undefined } : heading, hasPlate }
  const uncolored = { ...rule, color: undefined, backgroundColor: undefined, fill: undefined }
  return { rule: uncolored, heading: { ...heading, color: undefined }, faint: contrast, hasPlate: false }
}
