import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import type { Element } from './elements.ts'
import type { RuleName } from './finding.ts'

/** What a rule objects to in one frame. Those with one cause become one finding. */
export type Flaw = {
  rule: RuleName
  message: string
  fix?: string
  element?: Element
  /** The element whose line is the cause, when that is not `element`: the row that is too full, say. */
  culprit?: Element
  /** Tells apart two causes on one line. */
  detail?: string
  /** Flaws of one rule that share this are one cause, wherever they were written. */
  kin?: string
  /** For a flaw with no `element`. */
  at?: { place?: SourcePlace; path?: NodePath; trail?: string }
  /** The engine does this, so it holds on a modelled surface too. */
  isCertain?: true
}

/** One site's drawing, and the elements in it that mods wrote, in document order. */
export type Drawn = { frame: Frame; site: SiteFrame; elements: Element[] }
/** `measureHovered` lays the site out with the pointer on an element. */
export type LaidOut = Drawn & { metrics: SiteMetrics; measureHovered(path: NodePath): Promise<SiteMetrics> }

export type TreeRule = (drawn: Drawn) => Iterable<Flaw>
export type LayoutRule = (laidOut: LaidOut) => Iterable<Flaw> | Promise<Flaw[]>

const QUOTED_CHARACTERS = 40

/** A mod's text on one short line. */
export function quote(text: string): string {
  const characters = Array.from(text.slice(0, 4 * QUOTED_CHARACTERS).replace(/\s*\n\s*/g, ' '))
  return `"${characters.slice(0, QUOTED_CHARACTERS).join('')}${characters.length > QUOTED_CHARACTERS ? '…' : ''}"`
}

/** Values that differ only in their figures come from one expression. */
export const withoutFigures = (text: string): string => text.replace(/\d+(\.\d+)?/g, '#')
