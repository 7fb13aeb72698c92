import { colord, extend } from 'colord'
import a11y from 'colord/plugins/a11y'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { didYouMean } from '../../../engine/wording/did-you-mean.ts'
import { resolveColor, siteBackground, textColor } from '../../../renderers/dom/color.ts'
import { COLOR_NAMES, resolveColor as terminalColor } from '../../../renderers/terminal/color.ts'
import { showsDockFill } from '../../../renderers/terminal/screen/draw-body.ts'
import { CHROME_COLORS, THEME_COLORS } from '../../../renderers/terminal/theme.ts'
import { mix, PALETTES, shownColors } from '../../../renderers/terminal/vector/palette.ts'
import { boxProps, type Element, hasLetters, lineage, ownWords } from '../elements.ts'
import { type Drawn, type Flaw, quote, withoutFigures } from '../flaw.ts'

extend([a11y as unknown as Parameters<typeof extend>[0][number]])

const COLOR_PROPS = ['color', 'backgroundColor', 'borderColor'] as const
const LEAST_CONTRAST = 3

type Paint = Partial<Record<(typeof COLOR_PROPS)[number], string>> & { inverse?: boolean; dimColor?: boolean }
const paintOf = ({ node }: Element): Paint => ('props' in node && (node.props as Paint)) || {}

/** As hex, or undefined for a colour that the surface drops. */
function drawnAs(color: string | undefined, { surface, theme }: Frame): string | undefined {
  if (surface !== 'terminal') return resolveColor(color, { surface, theme })
  const fg = terminalColor(color, theme)
  return fg && shownColors({ fg }, PALETTES[theme]).ink
}

export function* unknownColor({ frame, elements }: Drawn): Generator<Flaw> {
  for (const element of elements) {
    const hover: Paint = ('hover' in element.node && element.node.hover) || {}
    for (const paint of [paintOf(element), hover]) {
      for (const prop of COLOR_PROPS) {
        const color = paint[prop]
        if (!color || color === 'transparent' || drawnAs(color, frame)) continue
        yield {
          rule: 'unknown-color',
          element,
          detail: withoutFigures(color),
          kin: withoutFigures(color),
          message: `${frame.surface} does not know the colour ${quote(color)}, and drops this ${prop}`,
          fix: didYouMean(color, COLOR_NAMES) ?? 'Use a theme key such as "warning", or #rrggbb.',
        }
      }
    }
  }
}

function bareColors(site: SiteFrame, frame: Frame): { ink: string; paper: string } {
  const { surface, theme } = frame
  if (surface !== 'terminal') {
    return { ink: textColor({}, { surface, theme }), paper: siteBackground(site, { surface, theme }) }
  }
  const { foreground, background } = PALETTES[theme]
  const fill = showsDockFill(site) ? CHROME_COLORS.dockFill[theme] : background
  return { ink: foreground, paper: drawnAs(site.backgroundColor, frame) ?? fill }
}

const over = (color: string, under: string): string => mix(color, under, colord(color).alpha()).slice(0, 7)
const isChosen = (color: string | undefined): color is string =>
  color !== undefined && color !== 'transparent' && !Object.hasOwn(THEME_COLORS, color)

export function* lowContrast({ frame, site, elements }: Drawn): Generator<Flaw> {
  if (site.region === 'backdrop') return
  const bare = bareColors(site, frame)
  for (const element of elements) {
    if (element.node.type !== 'Text' || !hasLetters(ownWords(element))) continue
    const line = lineage(element)
    const paints = line.map(paintOf)
    const drawn = (prop: (typeof COLOR_PROPS)[number]): string[] =>
      paints.flatMap(paint => (paint[prop] !== undefined && drawnAs(paint[prop], frame) ? paint[prop] : []))
    const fills = drawn('backgroundColor')
    const isDim = paints.some(({ dimColor }) => dimColor)
    // The terminal's dimColor is a colour of its own. Elsewhere it only fades, which is asked for.
    const front =
      isDim && frame.surface === 'terminal' ? 'inactive' : (drawn('color')[0] ?? (isDim ? 'inactive' : undefined))
    const back = fills[0] ?? (drawnAs(site.backgroundColor, frame) && site.backgroundColor)
    // What lies under a floating Box with no fill, or in a Shader, is not known.
    const isFloating = fills.length === 0 && line.some(each => boxProps(each).position === 'absolute')
    if (!(isChosen(front) || isChosen(back)) || isFloating || line.some(({ node }) => node.type === 'Shader')) continue

    const paper = fills.reduceRight((under, fill) => over(drawnAs(fill, frame) ?? under, under), bare.paper)
    const contrast = colord(over(drawnAs(front, frame) ?? bare.ink, paper)).contrast(paper)
    if (contrast >= LEAST_CONTRAST) continue
    const pair = `${front === undefined ? 'the default colour' : quote(front)} on ${back ? quote(back) : 'the background'}`
    yield {
      rule: 'low-contrast',
      element,
      kin: pair,
      message: `Text in ${pair} has a contrast of ${contrast}:1 in the ${frame.theme} theme, under ${LEAST_CONTRAST}:1`,
      fix: isChosen(back)
        ? 'Give the text a colour of its own that stands out from this background.'
        : 'Use a theme key such as "success", "warning" or "suggestion", which follows the theme.',
    }
  }
}
