import { measureLimitUse } from '../../../engine/catalog/limit-use.ts'
import { imageBytes, LIMITS } from '../../../engine/protocol/limits.ts'
import { clientRefusal } from '../../../renderers/dom/limits.ts'
import { PROFILES } from '../../../renderers/dom/profiles.ts'
import type { Element } from '../elements.ts'
import type { Drawn, Flaw } from '../flaw.ts'

const NEAR = 0.8
const FEWER_ROWS = 'Draw only the rows that show, from e.props.scroll.'
const SMALLER = 'Send a smaller picture.'

const MEASURES = [
  { limit: 'nodes', unit: 'nodes', past: 'the tree is refused', fix: FEWER_ROWS },
  { limit: 'text', unit: 'characters of text', past: 'the text is cut', fix: FEWER_ROWS },
  {
    limit: 'svgSource',
    unit: 'characters in one Svg',
    past: 'the tree is refused',
    fix: 'Draw fewer or simpler shapes.',
  },
  { limit: 'imageBytes', unit: 'bytes of images', past: 'the tree is refused', fix: SMALLER },
  { limit: 'rasterCells', unit: 'Raster cells', past: 'the tree is refused', fix: SMALLER },
] as const

function weightOf({ node }: Element, limit: (typeof MEASURES)[number]['limit']): number {
  if (limit === 'svgSource' && node.type === 'Svg') return node.props.source.length
  return limit === 'imageBytes' && node.type === 'Image' ? imageBytes(node.props.source) : 0
}

const share = (used: number, most: number, unit: string): string =>
  `${used.toLocaleString('en')} ${unit} is ${Math.floor((100 * used) / most)}% of the limit of ${most.toLocaleString('en')}`

export function* nearLimit({ frame: { surface }, site: { tree, region }, elements }: Drawn): Generator<Flaw> {
  if (!tree) return
  const use = measureLimitUse(tree)
  for (const { limit, unit, past, fix } of MEASURES) {
    if (use[limit] <= NEAR * LIMITS[limit]) continue
    const element = elements.reduce((most, each) => (weightOf(each, limit) > weightOf(most, limit) ? each : most))
    const message = `${share(use[limit], LIMITS[limit], unit)}, past which ${past}`
    yield { rule: 'near-limit', element, detail: limit, isCertain: true, message, fix }
  }
  if (surface === 'terminal') return
  const { Pane, AbovePrompt } = PROFILES[surface].nodeLimit
  const most = region === 'pane' ? Pane : region === 'band' ? AbovePrompt : undefined
  if (most === undefined || elements.length <= NEAR * most) return
  const message = `${share(elements.length, most, 'elements')}, past which ${surface} is reported to drop the tree`
  yield { rule: 'near-limit', element: elements[0], detail: 'nodes', message, fix: FEWER_ROWS }
}

/** An app may refuse what the engine has accepted. */
export function* refusedClient({ frame: { surface }, elements }: Drawn): Generator<Flaw> {
  for (const element of elements) {
    const reason = element.node.type === 'Client' && surface !== 'terminal' && clientRefusal(element.node, surface)
    if (!reason) continue
    const fix = 'Keep a Client to Box, Text, Button, Input, Select, and Svg with both sizes.'
    yield { rule: 'refused', element, message: reason.replace(/\.$/, ''), fix }
  }
}
