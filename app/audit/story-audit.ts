import type { Host } from '../../engine/host/host-contract.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame, Seat, SiteFrame } from '../../engine/protocol/frame.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { type Surface, type Theme, THEMES } from '../../engine/protocol/surface.ts'
import { playStory, type Player } from '../../engine/steps/player.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import { lineage } from './elements.ts'
import { causeOf, type Examiner, fingerprint } from './examine.ts'
import type { RuleName } from './finding.ts'
import type { Flaw } from './flaw.ts'
import type { Ledger, Sighting } from './ledger.ts'
import { DIRTS, dirtyHost } from './rules/dirty-data.ts'
import { faultFlaw, isExpected } from './rules/faults.ts'
import { siteNotRaised } from './rules/site-not-raised.ts'
import { unreachableRows } from './rules/unreachable-rows.ts'
import { themeFlaws } from './rules/theme.ts'
import { rulesIgnoredBy, type Silence } from './silence.ts'
import { rangesFor, sweep } from './sweep.ts'

/** What all the stories of one mod share. */
export type Bench = Pick<SessionOptions, 'host' | 'measure' | 'mod' | 'grants' | 'onLog'> & {
  examiner: Examiner
  ledger: Ledger
  isSilenced: Silence
  /** What each story that has been swept ended on. */
  endings: Set<string>
  /** The graphical surfaces take the same text, so each story is played dirty on one of them and in the terminal. */
  dirtied: Set<string>
  signal?: AbortSignal
}

type Moment = Pick<Sighting, 'settings' | 'afterSteps'>

type Playing<Result> = Partial<Moment> & {
  theme?: Theme
  host?: Host
  each?(outcome: Outcome, moment: Moment): unknown
  atEnd?(player: Player, moment: Moment): Promise<Result>
}

/** The person can expand a Desktop pane or minimise it, and a pane that asks for a seat can lose it to the dock. */
const OTHER_SEATS: Partial<Record<Surface, Seat[]>> = { terminal: ['dock'], desktop: ['dock', 'full', 'widget'] }

const paneOf = ({ sites }: Frame): SiteFrame | undefined => sites.find(({ region }) => region === 'pane')

/** The audit of one story on one surface. */
export class StoryAudit {
  readonly #bench: Bench
  readonly #story: LoadedStory
  readonly #surface: Surface
  readonly #ignored: RuleName[]
  /** A mod learns the theme only from the setting of that name. One that cannot draws the same trees in both. */
  readonly #mayReadTheme: boolean
  /** The mod hung or filled its process. Each further playing would wait as long to learn the same. */
  #hasStopped = false
  #isRepeat = false

  constructor(bench: Bench, story: LoadedStory, surface: Surface) {
    this.#bench = bench
    this.#story = story
    this.#surface = surface
    this.#ignored = rulesIgnoredBy(story)
    this.#mayReadTheme = bench.mod.modules.some(({ code }) => /theme/i.test(code))
  }

  async run(): Promise<void> {
    const { steps = [], themes: [theme = 'dark'] = [] } = this.#story
    const each = (outcome: Outcome, moment: Moment): Promise<void> => this.#noteAll(outcome, moment)
    const atEnd = (player: Player, moment: Moment): Promise<void> => this.#sweep(player, moment)

    const end = await this.#play({
      each,
      atEnd: async (player, moment) => {
        const [frame, { registrations }] = [player.frame(), await player.inspect()]
        this.#isRepeat = this.#hasEndedSoBefore(frame)
        if (!this.#isRepeat) await atEnd(player, moment)
        return { frame, moment, hooks: registrations.filter(({ plugin }) => plugin === this.#bench.mod.name) }
      },
    })
    if (this.#mayReadTheme) for (const other of THEMES) if (other !== theme) await this.#play({ theme: other, each })
    if (!end || this.#isRepeat) return
    // Resizing moves focus and scroll, so each earlier snapshot is swept in a playing of its own.
    for (const [index, step] of steps.slice(0, -1).entries()) {
      if ('snapshot' in step) await this.#play({ afterSteps: index + 1, atEnd })
    }

    for (const seat of this.#otherSeats(end.frame)) {
      await this.#play({ settings: { seat }, each, atEnd: seat === 'dock' ? atEnd : undefined })
    }

    const flaws = siteNotRaised(end.hooks, this.#surface)
    const scrollHook = end.hooks.find(({ pattern }) => pattern === 'ui.scroll')
    if (scrollHook && this.#surface !== 'terminal') {
      const at = { place: scrollHook.place }
      flaws.push(...(await unreachableRows((scroll, then) => this.#play({ settings: { scroll }, atEnd: then }), at)))
    }
    for (const flaw of flaws) this.#note(flaw, end.frame, paneOf(end.frame), end.moment)
  }

  /** Plays the story with each kind of dirt. Call it last: a fault that clean text brings about too is not the dirt's. */
  async runDirty(): Promise<void> {
    if (
      this.#bench.dirtied.size === this.#bench.dirtied.add(`${this.#story.name} ${this.#surface === 'terminal'}`).size
    )
      return
    const { host, ledger, isSilenced } = this.#bench
    let hasText = !this.#isRepeat && !this.#ignored.includes('dirty-data') && !isSilenced('dirty-data', [])
    for (const dirt of DIRTS) {
      if (!hasText) return
      hasText = false
      const each = ({ faults, frame }: Outcome, moment: Moment): void => {
        for (const fault of faults) {
          const clean = faultFlaw(fault)
          if (ledger.has(causeOf(clean)) || !this.#counts(clean) || isExpected(this.#story, this.#surface, fault))
            continue
          const message = `When the world's text ${dirt.name}: ${fault.message}`
          const flaw: Flaw = { ...clean, rule: 'dirty-data', message, fix: dirt.fix }
          this.#note(flaw, frame, siteOf(fault, frame), moment)
        }
      }
      await this.#play({ host: dirtyHost(host, dirt, () => (hasText = true)), each })
    }
  }

  /** Found stories are many, and often draw the same. A written one may differ in a way that only a sweep shows. */
  #hasEndedSoBefore({ surface, sites }: Frame): boolean {
    const { endings } = this.#bench
    const drawings = sites.flatMap(site => (site.tree && site.plugins.length > 0 ? fingerprint(site.tree, site) : []))
    const ending = [surface, ...drawings, ...sites.flatMap(({ fault }) => fault?.message ?? [])].join()
    return this.#story.origin !== 'written' && endings.size === endings.add(ending).size
  }

  #otherSeats(frame: Frame): Seat[] {
    const seat = paneOf(frame)?.seat
    if (!seat || seat === 'inline' || this.#story.seat) return []
    return (OTHER_SEATS[this.#surface] ?? []).filter(other => other !== seat)
  }

  /** A step that cannot be played is the story's fault only as the story is written, and only if nothing broke first. */
  async #play<Result>(playing: Playing<Result>): Promise<Result | undefined> {
    if (this.#hasStopped) return undefined
    const { steps = [], themes } = this.#story
    const { settings = {}, afterSteps = steps.length, theme = themes?.[0] ?? 'dark', host = this.#bench.host } = playing
    const story = { ...this.#story, ...settings }
    let mayMissStep = (playing.settings ?? playing.host ?? playing.theme) !== undefined
    try {
      for await (const { outcome, count, player } of playStory({
        ...this.#bench,
        host,
        story,
        surface: this.#surface,
        theme,
      })) {
        const moment = { settings, afterSteps: count }
        mayMissStep ||= outcome.faults.length > 0
        await playing.each?.(outcome, moment)
        this.#hasStopped ||= outcome.faults.some(({ kind }) => kind === 'stopped')
        if (this.#hasStopped) break
        if (moment.afterSteps === afterSteps) return await playing.atEnd?.(player, moment)
      }
    } catch (error) {
      if (!(error instanceof Problem) || error.exitCode === 2 || !(mayMissStep || this.#hasStopped)) throw error
    }
    return undefined
  }

  async #sweep(player: Player, { settings: base, afterSteps }: Moment): Promise<void> {
    const { ledger, signal } = this.#bench
    for (const { widths, settingsAt } of rangesFor(player.frame())) {
      const look = async (width: number): Promise<Map<string, Sighting>> => {
        signal?.throwIfAborted()
        if (this.#hasStopped) return new Map()
        const outcome = await player.act({ type: 'resize', ...settingsAt(width) })
        this.#hasStopped = outcome.faults.some(({ kind }) => kind === 'stopped')
        return this.#sightings(outcome, { settings: { ...base, ...settingsAt(width) }, afterSteps })
      }
      const spans = await sweep(widths, look, cause => !this.#hasStopped && ledger.wantsEdge(cause, this.#surface))
      for (const [cause, span] of spans) {
        if (this.#hasStopped) ledger.note(cause, span.narrowest)
        else ledger.noteSpan(cause, span)
      }
    }
  }

  async #sightings({ frame, faults }: Outcome, moment: Moment): Promise<Map<string, Sighting>> {
    const seen = new Map<string, Sighting>()
    const add = (flaw: Flaw, site: SiteFrame | undefined, theme = frame.theme): void => {
      const cause = causeOf(flaw)
      if (!seen.has(cause) && this.#counts(flaw))
        seen.set(cause, { flaw, story: this.#story.name, frame: { ...frame, theme }, site, ...moment })
    }
    for (const fault of [...faults, ...frame.sites.flatMap(site => site.fault ?? [])]) {
      if (!isExpected(this.#story, this.#surface, fault)) add(faultFlaw(fault), siteOf(fault, frame))
    }
    for (const site of frame.sites.filter(({ plugins }) => plugins.includes(this.#bench.mod.name))) {
      for (const theme of new Set([frame.theme, ...(this.#mayReadTheme ? [] : THEMES)])) {
        for (const flaw of await this.#bench.examiner.flawsOf(site, { ...frame, theme })) add(flaw, site, theme)
      }
    }
    for (const flaw of themeFlaws(frame, this.#bench.mod)) add(flaw, undefined)
    return seen
  }

  async #noteAll(outcome: Outcome, moment: Moment): Promise<void> {
    for (const [cause, sighting] of await this.#sightings(outcome, moment)) this.#bench.ledger.note(cause, sighting)
  }

  #note(flaw: Flaw, frame: Frame, site: SiteFrame | undefined, moment: Moment): void {
    if (!this.#counts(flaw)) return
    this.#bench.ledger.note(causeOf(flaw), { flaw, story: this.#story.name, frame, site, ...moment })
  }

  /** False for a silenced flaw, and for one in what a neighbouring mod, or a test's stub, drew. */
  #counts({ rule, element, culprit = element, at }: Flaw): boolean {
    const { mod, isSilenced } = this.#bench
    if (this.#ignored.includes(rule)) return false
    const hasCompany = (this.#story.with ?? this.#story.test) !== undefined
    if (hasCompany && culprit && !mod.files.includes(culprit.place?.file ?? '')) return false
    return !isSilenced(rule, [at?.place, ...lineage(element).map(({ place }) => place)])
  }
}

/** Once a mod is stopped nothing is arranged, so its site still has the width before the one that stopped it. */
function siteOf({ kind, message, component }: Fault, { sites }: Frame): SiteFrame | undefined {
  if (kind === 'stopped') return undefined
  return sites.find(site => site.fault?.message === message) ?? sites.find(site => site.component === component)
}
