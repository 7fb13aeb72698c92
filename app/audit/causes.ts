import { formatPlace, type SourcePlace } from '../../engine/protocol/problem.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import type { Span } from './find-edges.ts'
import { RULE_NAMES, type RuleName } from './finding.ts'
import type { Flaw } from './flaw.ts'
import type { Sighting } from './take.ts'

/** How much a sighting says about the widths that break. One that says more takes the place of one that says less. */
const TELLS = { oneWidth: 0, allWidths: 1, edge: 2 }
const BY_WIDTH: RuleName[] = ['overflow', 'lost-text']

type Entry = { sighting: Sighting; tells: number; widths: string; surfaces: Set<Surface> }

/** One thing to mend: the sighting that shows it best, the sizes that break in words, and where else it was seen. */
export type Cause = { sighting: Sighting; widths: string; surfaces: Surface[]; otherPlaces: SourcePlace[] }

export const columnsOf = ({ site, frame, size }: Sighting): number =>
  site?.body.columns ?? size?.dockColumns ?? (frame.surface === 'terminal' ? frame.window.columns : frame.paneColumns)

export const placeOf = ({ flaw }: Sighting): SourcePlace | undefined => flaw.element?.place ?? flaw.at?.place

const isOfHeight = ({ size }: Sighting): boolean => size?.rows !== undefined

function describeSpan({ narrowest, lower, upper }: Span<Sighting>): string {
  const unit = isOfHeight(narrowest) ? 'rows' : 'columns'
  const [least, most] = [lower, upper].map(edge => edge && (edge.size?.rows ?? columnsOf(edge)))
  if (least === undefined) return most === undefined ? 'at every width' : `at ${most} ${unit} and under`
  if (most === undefined) return `at ${least} ${unit} and over`
  return least === most ? `at ${most} ${unit}` : `from ${least} to ${most} ${unit}`
}

/** A row that is too full squeezes one child and pushes out another, and is one thing to mend. */
function kinOf({ rule, kin, culprit }: Flaw): string | undefined {
  if (kin !== undefined) return `${rule} ${kin}`
  return BY_WIDTH.includes(rule) && culprit?.place ? formatPlace(culprit.place) : undefined
}

/** One entry for each cause, however many frames show it. The first surface to show it is the one that is reported. */
export class Causes {
  readonly #entries = new Map<string, Entry>()

  has(cause: string): boolean {
    return this.#entries.has(cause)
  }

  /** Whether finding the exact widths on this surface would change the report. */
  wantsEdge(cause: string, surface: Surface): boolean {
    const entry = this.#entries.get(cause)
    return !entry || (entry.tells < TELLS.edge && entry.sighting.frame.surface === surface)
  }

  note(cause: string, sighting: Sighting): void {
    this.#enter(cause, sighting, TELLS.oneWidth, `at ${columnsOf(sighting)} columns`)
  }

  noteSpan(cause: string, span: Span<Sighting>): void {
    const edge = span.upper ?? span.lower
    const known = this.#entries.get(cause)?.sighting
    // What breaks at the story's own height is told by its widths.
    if (known && isOfHeight(span.narrowest)) return this.note(cause, span.narrowest)
    // What has nothing to do with width is best shown at the story's own.
    const isKept = known?.frame.surface === span.narrowest.frame.surface && !BY_WIDTH.includes(known.flaw.rule)
    const shown = edge ?? (isKept ? known : span.narrowest)
    this.#enter(cause, shown, edge ? TELLS.edge : TELLS.allWidths, describeSpan(span))
  }

  #enter(cause: string, sighting: Sighting, tells: number, widths: string): void {
    const { surface } = sighting.frame
    const entry = this.#entries.get(cause) ?? { sighting, tells, widths, surfaces: new Set() }
    this.#entries.set(cause, entry)
    entry.surfaces.add(surface)
    if (entry.sighting.frame.surface !== surface) return
    const isNarrower =
      tells === TELLS.allWidths && tells === entry.tells && columnsOf(sighting) < columnsOf(entry.sighting)
    if (tells > entry.tells || isNarrower) Object.assign(entry, { sighting, tells, widths })
  }

  /** Kin are joined. Errors come first, then it goes by rule and by line. */
  list(): Cause[] {
    const byKin = new Map<unknown, Cause>()
    const isPlaced = ({ sighting }: Entry): number => Number(placeOf(sighting) !== undefined)
    for (const entry of [...this.#entries.values()].sort((a, b) => isPlaced(b) - isPlaced(a))) {
      const { sighting, widths, surfaces } = entry
      const key = kinOf(sighting.flaw) ?? entry
      const [first, place] = [byKin.get(key), placeOf(sighting)]
      if (first && place) first.otherPlaces.push(place)
      const cause = first ?? { sighting, widths, surfaces: [], otherPlaces: [] }
      cause.surfaces = SURFACES.filter(each => cause.surfaces.includes(each) || surfaces.has(each))
      byKin.set(key, cause)
    }
    const rank = ({ sighting }: Cause): number => RULE_NAMES.indexOf(sighting.flaw.rule)
    const line = ({ sighting }: Cause): string => formatPlace(placeOf(sighting) ?? { file: '' })
    return [...byKin.values()].sort(
      (a, b) => rank(a) - rank(b) || line(a).localeCompare(line(b), 'en', { numeric: true }),
    )
  }
}
