import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { isFile, placeFinder, readText } from '../../../engine/loader/read-text.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { StyledPart } from '../../../engine/protocol/mod-theme.ts'
import type { SourcePlace } from '../../../engine/protocol/problem.ts'
import { THEMES } from '../../../engine/protocol/surface.ts'
import { didYouMean } from '../../../engine/wording/did-you-mean.ts'
import { DESIGN_SYSTEM } from '../../../renderers/desktop/design-system.ts'
import { LEAST_CONTRAST } from '../../../renderers/dom/theme/contrast.ts'
import { whyNoGround } from '../../../renderers/dom/theme/ground.ts'
import { lookOf } from '../../../renderers/dom/theme/look-of.ts'
import { type Palette, whyDropped } from '../../../renderers/dom/theme/palette.ts'
import { partRule, rulesFor } from '../../../renderers/dom/theme/part-rule.ts'
import { type Flaw, quote } from '../flaw.ts'

/** `word` is looked for in the mod's source, since a theme's data has no place of its own. */
type ThemeFlaw = Flaw & { word: string }

const PARTS: StyledPart[] = ['UserMessage', 'AssistantMessage', 'ToolUse']

function* paletteFlaws(palette: Palette): Generator<ThemeFlaw> {
  const [worst] = palette.faint
  const message = `The app drops this whole palette, and isDrawn stays true: ${whyDropped(palette)}`
  if (palette.flaw) yield { rule: 'theme-unpainted', word: 'inputs', message, fix: 'Give it v: 1, a label and inputs.' }
  else if (worst) {
    const [text, surface] = [worst.text, worst.surface].map(
      role => DESIGN_SYSTEM.roles[role]!.token[Number(worst.mode === 'light')]!,
    )
    yield { rule: 'theme-contrast', word: 'inputs', message, fix: `Move ${text} and ${surface} further apart.` }
  }
  for (const { token, isKnown } of palette.idle) {
    const tokens = Object.hasOwn(DESIGN_SYSTEM.roles, token) ? DESIGN_SYSTEM.roles[token]!.token : undefined
    const forName = tokens
      ? `That is a role. Set ${tokens[0]} in dark and ${tokens[1]} in light.`
      : (didYouMean(token, DESIGN_SYSTEM.tokens) ?? 'Use a token such as gray-900 or role-accent-fill.')
    yield {
      rule: 'theme-unpainted',
      word: token,
      message: `${quote(token)} paints nothing, since ${isKnown ? 'its colour is not #rrggbb' : 'no token has that name'}`,
      fix: isKnown ? 'Write it with six hex digits.' : forName,
    }
  }
}

function* styleFlaws(frame: Frame): Generator<ThemeFlaw> {
  const theme = frame.modTheme!
  for (const mode of THEMES) {
    const look = lookOf({ ...frame, theme: mode }, 'desktop')
    for (const part of PARTS) {
      const contrasts = rulesFor(theme, part).flatMap((_, index) => partRule(theme, look, part, index).faint ?? [])
      if (contrasts.length === 0) continue
      yield {
        rule: 'theme-contrast',
        word: part,
        message: `${part} keeps the app's own colours in ${look.theme} mode: its words can be ${Math.min(...contrasts)}:1 on what lies behind them, under ${LEAST_CONTRAST}:1`,
        fix: theme.backdrop
          ? 'Give it a backgroundColor that is opaque enough, and a color that stands out from that.'
          : 'Move its color and its background further apart.',
      }
    }
  }
}

function findWord({ files }: LoadedMod, word: string): SourcePlace | undefined {
  for (const file of files.filter(name => !name.endsWith('.json') && isFile(name))) {
    const text = readText(file, Infinity)
    if (text.includes(word)) return placeFinder(file, text)(text.indexOf(word))
  }
  return undefined
}

function* flawsIn(frame: Frame): Generator<ThemeFlaw> {
  const { palette } = lookOf(frame, 'desktop')
  if (palette) yield* paletteFlaws(palette)
  const reason = whyNoGround(frame.modTheme!)
  const fix = 'Correct it: the engine does not check a ground.'
  if (reason) yield { rule: 'theme-unpainted', word: 'backdrop', message: `The app drops this ground: ${reason}`, fix }
  if (frame.surface === 'desktop') yield* styleFlaws(frame)
}

const known = new WeakMap<object, Flaw[]>()

/** What an app silently leaves out of the theme that this mod has set. */
export function themeFlaws(frame: Frame, mod: LoadedMod): Flaw[] {
  const { modTheme } = frame
  if (modTheme?.plugin !== mod.name) return []
  const placed = ({ word, ...flaw }: ThemeFlaw): Flaw => ({
    ...flaw,
    detail: word,
    at: { place: findWord(mod, word) ?? findWord(mod, 'theme.set') },
  })
  if (!known.has(modTheme)) known.set(modTheme, Array.from(flawsIn(frame), placed))
  return known.get(modTheme)!
}
