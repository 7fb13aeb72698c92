import type { Host } from '../../engine/host/host-contract.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { LogEntry, MissingFixture } from '../../engine/protocol/log.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { type Surface, SURFACES, type Theme, THEMES } from '../../engine/protocol/surface.ts'
import { mergeWorlds } from '../../engine/protocol/world-fixture.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import { type Player, playStory } from '../../engine/steps/player.ts'
import type { Causes } from './causes.ts'
import { lineage } from './elements.ts'
import { causeOf, type Examiner } from './examine.ts'
import type { RuleName, Settings } from './finding.ts'
import { type Flaw, quote } from './flaw.ts'
import { dirtFlaw } from './rules/dirty-data.ts'
import { faultFlaw, isExpected } from './rules/faults.ts'
import { themeFlaws } from './rules/theme.ts'
import { rulesIgnoredBy, type Silence } from './silence.ts'
import { Watch } from './watch.ts'

/** What all the takes of one mod share. */
export type Audit = Pick<SessionOptions, 'host' | 'measure' | 'mod' | 'grants' | 'onLog'> & {
  stories: LoadedStory[]
  examiner: Examiner
  causes: Causes
  isSilenced: Silence
  /** The causes that came about in a step where a call had no fixture, each with that call. */
  unanswered: Map<string, MissingFixture>
  /** A call that a story's own steps make, and that it has no fixture for. */
  onUnanswered?(call: MissingFixture): void
  signal?: AbortSignal
}

/** The way to a frame: the story's set-up with `settings` laid over it, and these steps in place of its own. */
export type Route = {
  settings: Settings
  steps: Step[]
  theme: Theme
  /** The call that was made to fail on the way, in words. */
  failure?: string
  /** The audit chose this way, so it may meet a fault that another story is about. */
  isExplored?: true
}

/** A flaw, the frame that it was seen in, and the way there. `size` is what a sweep has resized the window to. */
export type Sighting = { flaw: Flaw; take: Take; frame: Frame; site?: SiteFrame; route: Route; size?: Settings }

/** A session that is open at the end of a route. */
export type Playing = { player: Player; watch: Watch; route: Route }

type Play<Result> = Pick<SessionOptions, 'onDirtied'> & {
  host?: Host
  /** The story as its author wrote it, where a step that cannot be played is their mistake. */
  isAsWritten?: boolean
  each?(outcome: Outcome, playing: Playing): unknown
  atEnd?(playing: Playing): Promise<Result>
}

/** Once a mod is stopped nothing is arranged, so its site still has the width before the one that stopped it. */
function siteOf({ kind, message, component }: Fault, { sites }: Frame): SiteFrame | undefined {
  if (kind === 'stopped') return undefined
  return sites.find(site => site.fault?.message === message) ?? sites.find(site => site.component === component)
}

/** One story on one surface: plays routes from its set-up, and says what is wrong with their frames. */
export class Take {
  readonly audit: Audit
  readonly story: LoadedStory
  readonly surface: Surface
  /** The story itself. */
  readonly route: Route
  /** A mod learns the theme only from the setting of that name. One that cannot draws the same trees in both. */
  readonly mayReadTheme: boolean
  /** The mod hung or filled its process. Each further playing would wait as long to learn the same. */
  hasStopped = false
  readonly #ignored: RuleName[]
  /** A call of the step in hand that had no fixture. */
  #unanswered: MissingFixture | undefined

  constructor(audit: Audit, story: LoadedStory, surface: Surface) {
    this.audit = audit
    this.story = story
    this.surface = surface
    this.route = { settings: {}, steps: story.steps ?? [], theme: story.themes?.[0] ?? 'dark' }
    this.mayReadTheme = audit.mod.modules.some(({ code }) => /theme/i.test(code))
    this.#ignored = rulesIgnoredBy(story)
  }

  /** Gives nothing when the route cannot be played to its end. */
  async play<Result>(route: Route, how: Play<Result>): Promise<Result | undefined> {
    const { host, isAsWritten, onDirtied, each, atEnd } = how
    if (this.hasStopped) return undefined
    const { settings, steps, theme } = route
    const world = settings.world ? mergeWorlds(this.story.world, settings.world) : this.story.world
    const story = { ...this.story, ...settings, world, steps }
    const watch = new Watch(host ?? this.audit.host)
    let mayMissStep = !isAsWritten
    const onLog = (entry: LogEntry): void => {
      this.audit.onLog?.(entry)
      if (entry.type !== 'missing-fixture') return
      if (isAsWritten) this.audit.onUnanswered?.(entry)
      // An author who writes a story also writes the answers that it needs.
      if (!isAsWritten || story.origin !== 'written') this.#unanswered = entry
    }
    try {
      const options = { ...this.audit, host: watch.host, onLog, onDirtied, story, surface: this.surface, theme }
      for await (const { outcome, count, player } of playStory(options)) {
        const playing = { player, watch, route: { ...route, steps: steps.slice(0, count) } }
        mayMissStep ||= outcome.faults.length > 0
        await each?.(this.#hear(outcome), playing)
        if (this.hasStopped) break
        if (count === steps.length) return await atEnd?.(playing)
      }
    } catch (error) {
      if (!isMissedStep(error) || !(mayMissStep || this.hasStopped)) throw error
    }
    return undefined
  }

  /** Plays one more step. Gives nothing when it cannot be played. */
  async step({ player }: Playing, step: Step): Promise<Outcome | undefined> {
    this.audit.signal?.throwIfAborted()
    if (this.hasStopped) return undefined
    try {
      return this.#hear(await player.step(step))
    } catch (error) {
      if (isMissedStep(error)) return undefined
      throw error
    }
  }

  #hear(outcome: Outcome): Outcome {
    this.hasStopped ||= outcome.faults.some(({ kind }) => kind === 'stopped')
    const { causes, unanswered } = this.audit
    for (const cause of outcome.faults.map(fault => causeOf(faultFlaw(fault)))) {
      if (this.#unanswered && !causes.has(cause)) unanswered.set(cause, this.#unanswered)
    }
    this.#unanswered = undefined
    return outcome
  }

  /** The sites that the mod itself drew in. */
  ownSites = ({ sites }: Frame): SiteFrame[] => sites.filter(({ plugins }) => plugins.includes(this.audit.mod.name))

  /** The faults that the story is not about. */
  #faultsIn = ({ frame, faults }: Outcome): Fault[] =>
    [...faults, ...frame.sites.flatMap(site => site.fault ?? [])].filter(
      fault => !isExpected(this.story, this.surface, fault),
    )

  /** What is wrong with an outcome, by cause. With `onlyFaults`, or in dirty text, the drawing is not examined. */
  async sightings(outcome: Outcome, route: Route, { onlyFaults = false } = {}): Promise<Map<string, Sighting>> {
    const { frame } = outcome
    const seen = new Map<string, Sighting>()
    const add = (flaw: Flaw | undefined, site: SiteFrame | undefined, theme = frame.theme): void => {
      if (!flaw || seen.has(causeOf(flaw)) || !this.counts(flaw)) return
      seen.set(causeOf(flaw), { flaw, take: this, frame: { ...frame, theme }, site, route })
    }
    const isKnown = (fault: Fault): boolean =>
      this.audit.stories.some(story => SURFACES.some(surface => isExpected(story, surface, fault)))
    for (const fault of this.#faultsIn(outcome)) {
      if (!route.isExplored || !isKnown(fault)) add(this.#flawOf(fault, route), siteOf(fault, frame))
    }
    if (onlyFaults || route.settings.world?.dirt) return seen
    for (const flaw of themeFlaws(frame, this.audit.mod)) add(flaw, undefined)
    for (const site of this.ownSites(frame)) {
      for (const theme of new Set([frame.theme, ...(this.mayReadTheme ? [] : THEMES)])) {
        for (const flaw of await this.audit.examiner.flawsOf(site, { ...frame, theme })) add(flaw, site, theme)
      }
    }
    return seen
  }

  #flawOf(fault: Fault, route: Route): Flaw | undefined {
    const flaw = faultFlaw(fault)
    const dirt = route.settings.world?.dirt
    if (dirt) {
      const isKnown = [flaw.rule, 'failing-world' as const].some(rule =>
        this.audit.causes.has(causeOf({ ...flaw, rule })),
      )
      return isKnown || !this.counts(flaw) ? undefined : dirtFlaw(flaw, dirt)
    }
    const call = this.audit.unanswered.get(causeOf(flaw))
    const failure = route.failure ?? (call && `${call.event} has no answer for ${quote(call.summary)}`)
    if (failure === undefined || !this.counts(flaw)) return flaw
    const message = `When ${failure}: ${fault.message}`
    if (fault.kind !== 'hook-failed' && fault.kind !== 'unhandled') return { ...flaw, message }
    // `snap` fails on a rejection in the story itself, whatever it came from.
    if (fault.kind === 'unhandled' && route.failure === undefined && !route.isExplored) return { ...flaw, message }
    // It fails in a sound world too, and has been reported as an error.
    if (this.audit.causes.has(causeOf(flaw))) return undefined
    const fix = 'Catch the failure or check the answer, and say what went wrong.'
    return { ...flaw, rule: 'failing-world', message, fix }
  }

  noteAll = async (outcome: Outcome, { route }: Pick<Playing, 'route'>): Promise<void> => {
    for (const [cause, sighting] of await this.sightings(outcome, route)) this.audit.causes.note(cause, sighting)
  }

  note(sighting: Omit<Sighting, 'take'>): void {
    if (this.counts(sighting.flaw)) this.audit.causes.note(causeOf(sighting.flaw), { ...sighting, take: this })
  }

  /** False for a silenced flaw, and for one in what a neighbouring mod, or a test's stub, drew. */
  counts({ rule, element, culprit = element, at }: Pick<Flaw, 'rule' | 'element' | 'culprit' | 'at'>): boolean {
    const { mod, isSilenced } = this.audit
    if (this.#ignored.includes(rule)) return false
    const hasCompany = (this.story.with ?? this.story.test) !== undefined
    if (hasCompany && culprit && !mod.files.includes(culprit.place?.file ?? '')) return false
    return !isSilenced(rule, [at?.place, ...lineage(element).map(({ place }) => place)])
  }
}

const isMissedStep = (error: unknown): boolean => error instanceof Problem && error.exitCode !== 2
