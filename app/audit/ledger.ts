import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { formatPlace } from '../../engine/protocol/problem.ts'
import { EVIDENCE, type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import { trailOf } from './elements.ts'
import { type Finding, RULE_NAMES, type RuleName, type Settings, SEVERITIES } from './finding.ts'
import type { Flaw } from './flaw.ts'
import type { Span } from './sweep.ts'

/** A flaw, and the frame that it was seen in. */
export type Sighting = {
  flaw: Flaw
  story: string
  frame: Frame
  site?: SiteFrame
  settings: Settings
  afterSteps: number
}

/** How much a sighting says about the widths that break. One that says more takes the place of one that says less. */
const TELLS = { oneWidth: 0, allWidths: 1, edge: 2 }
const BY_WIDTH: RuleName[] = ['overflow', 'lost-text']

type Entry = { sighting: Sighting; tells: number; widths: string; surfaces: Set<Surface> }

const columnsOf = ({ site, frame, settings }: Sighting): number =>
  site?.body.columns ??
  settings.dockColumns ??
  (frame.surface === 'terminal' ? frame.window.columns : frame.paneColumns)

function describeSpan({ lower, upper }: Span<Sighting>): string {
  const [least, most] = [lower, upper].map(edge => edge && columnsOf(edge))
  if (least === undefined) return most === undefined ? 'at every width' : `at ${most} columns and under`
  if (most === undefined) return `at ${least} columns and over`
  return least === most ? `at ${most} columns` : `from ${least} to ${most} columns`
}

function findingOf(mod: string, { sighting, widths, surfaces }: Entry): Finding {
  const { flaw, story, frame, site, settings, afterSteps } = sighting
  const { rule, element, at, fix } = flaw
  const { surface, theme } = frame
  const isModelled = surface !== 'terminal' && !flaw.isCertain
  const basis = surface === 'desktop' ? '' : `, ${EVIDENCE[surface]}`
  return {
    rule,
    severity: SEVERITIES[rule],
    mod,
    story,
    surface,
    surfaces: SURFACES.filter(each => surfaces.has(each)),
    theme,
    seat: site?.seat,
    columns: columnsOf(sighting),
    widths,
    message: isModelled ? `${flaw.message} (${surface} is modelled${basis})` : flaw.message,
    fix,
    site: site?.id,
    path: element?.path ?? at?.path,
    trail: element ? trailOf(element) : at?.trail,
    place: element?.place ?? at?.place,
    otherPlaces: [],
    isModelled,
    settings,
    afterSteps,
  }
}

/** One entry for each cause, however many frames show it. The first surface to show it is the one that is reported. */
export class Ledger {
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

  /** Errors first, then by rule and by line. */
  findings(mod: string): Finding[] {
    const byKin = new Map<unknown, Finding>()
    const isPlaced = ({ sighting: { flaw } }: Entry): number => Number((flaw.element ?? flaw.at)?.place !== undefined)
    for (const entry of [...this.#entries.values()].sort((a, b) => isPlaced(b) - isPlaced(a))) {
      const finding = findingOf(mod, entry)
      const { rule, kin } = entry.sighting.flaw
      const key = kin === undefined ? entry : `${rule} ${kin}`
      const first = byKin.get(key)
      if (!first) byKin.set(key, finding)
      else {
        first.surfaces = SURFACES.filter(each => first.surfaces.includes(each) || entry.surfaces.has(each))
        if (finding.place) first.otherPlaces.push(finding.place)
      }
    }
    const line = ({ place }: Finding): string => (place ? formatPlace(place) : '')
    return [...byKin.values()].sort(
      (a, b) =>
        RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule) ||
        line(a).localeCompare(line(b), 'en', { numeric: true }),
    )
  }
}
