import { THEME_COLORS, COLOR_NAMES } from '../../../engine/catalog/colors.ts'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { didYouMean } from '../../../engine/wording/did-you-mean.ts'
import { resolveColor, siteBackground, textColor } from '../../../renderers/dom/color.ts'
import { contrastOf, LEAST_CONTRAST, over } from '../../../renderers/dom/theme/contrast.ts'
import { lookOf } from '../../../renderers/dom/theme/look-of.ts'
import { resolveColor as terminalColor } from '../../../renderers/terminal/color.ts'
import { showsDockFill } from '../../../renderers/terminal/screen/draw-body.ts'
import { CHROME_COLORS } from '../../../renderers/terminal/theme.ts'
import { PALETTES, shownColors } from '../../../renderers/terminal/vector/palette.ts'
import { type Element, hasLetters, isAbsolute, lineage, ownWords } from '../elements.ts'
import { type Drawn, type Flaw, quote, withoutFigures } from '../flaw.ts'

const COLOR_PROPS = ['color', 'backgroundColor', 'borderColor'] as const

type Paint = Partial<Record<(typeof COLOR_PROPS)[number], string>> & { inverse?: boolean; dimColor?: boolean }
const paintOf = ({ node }: Element): Paint => ('props' in node && (node.props as Paint)) || {}
const hoverOf = ({ node }: Element): Paint | undefined => ('hover' in node ? node.hover : undefined)

/** As hex, or undefined for a colour that the surface drops. */
function drawnAs(color: string | undefined, frame: Frame): string | undefined {
  const { surface, theme } = frame
  if (surface !== 'terminal') return resolveColor(color, lookOf(frame, surface))
  const fg = terminalColor(color, theme)
  return fg && shownColors({ fg }, PALETTES[theme]).ink
}

export function* unknownColor({ frame, elements }: Drawn): Generator<Flaw> {
  for (const element of elements) {
    for (const paint of [paintOf(element), hoverOf(element) ?? {}]) {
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
    const look = lookOf(frame, surface)
    return { ink: textColor({}, look), paper: siteBackground(site, look) }
  }
  const { foreground, background } = PALETTES[theme]
  const fill = showsDockFill(site) ? CHROME_COLORS.dockFill[theme] : background
  return { ink: foreground, paper: drawnAs(site.backgroundColor, frame) ?? fill }
}

const isChosen = (color: string | undefined): color is string =>
  color !== undefined && color !== 'transparent' && !Object.hasOwn(THEME_COLORS, color)

/** `paints` are a Text's own and those of the elements round it, innermost first. */
function contrastFlaw(element: Element, paints: Paint[], { frame, site }: Drawn): Flaw | undefined {
  const line = lineage(element)
  const drawn = (prop: (typeof COLOR_PROPS)[number]): string[] =>
    paints.flatMap(paint => (paint[prop] !== undefined && drawnAs(paint[prop], frame) ? paint[prop] : []))
  const fills = drawn('backgroundColor')
  const isDim = paints.some(({ dimColor }) => dimColor)
  // The terminal's dimColor is a colour of its own. Elsewhere it only fades, which is asked for.
  const front =
    isDim && frame.surface === 'terminal' ? 'inactive' : (drawn('color')[0] ?? (isDim ? 'inactive' : undefined))
  const back = fills[0] ?? (drawnAs(site.backgroundColor, frame) && site.backgroundColor)
  // What lies under a floating Box with no fill, or in a Shader, is not known.
  const isFloating = fills.length === 0 && line.some(isAbsolute)
  if (!(isChosen(front) || isChosen(back)) || isFloating || line.some(({ node }) => node.type === 'Shader'))
    return undefined

  const bare = bareColors(site, frame)
  const paper = fills.reduceRight((under, fill) => over(drawnAs(fill, frame) ?? under, under), bare.paper)
  const contrast = contrastOf(drawnAs(front, frame) ?? bare.ink, paper)
  if (contrast >= LEAST_CONTRAST) return undefined
  const pair = `${front === undefined ? 'the default colour' : quote(front)} on ${back ? quote(back) : 'the background'}`
  return {
    rule: 'low-contrast',
    element,
    kin: pair,
    message: `Text in ${pair} has a contrast of ${contrast}:1 in the ${frame.theme} theme, under ${LEAST_CONTRAST}:1`,
    fix: isChosen(back)
      ? 'Give the text a colour of its own that stands out from this background.'
      : 'Use a theme key such as "success", "warning" or "suggestion", which follows the theme.',
  }
}

export function* lowContrast(drawn: Drawn): Generator<Flaw> {
  if (drawn.site.region === 'backdrop') return
  for (const element of drawn.elements) {
    if (element.node.type !== 'Text' || !hasLetters(ownWords(element))) continue
    const line = lineage(element)
    const atRest = contrastFlaw(element, line.map(paintOf), drawn)
    if (atRest) yield atRest
    if (atRest || drawn.frame.surface === 'mobile' || !line.some(hoverOf)) continue
    const hoverPaints = line.map(each => ({ ...paintOf(each), ...hoverOf(each) }))
    const hovered = contrastFlaw(element, hoverPaints, drawn)
    if (hovered) yield { ...hovered, message: `${hovered.message}, under the pointer` }
  }
}
