import type { Story } from '../../protocol/story.ts'
import type { Surface } from '../../protocol/surface.ts'
import { raises, shownAs, SITES } from '../../catalog/sites.ts'
import { SAMPLE_TURNS } from '../../world/sample/conversation.ts'
import { argumentsFor, hears, hookedSites, hooksRender, type MountStep, optionVariants } from './guesses.ts'
import { byMostShown } from './ranking.ts'
import type { Trial } from './trial.ts'
import { type Attempt, ON_START, type Trials } from './trials.ts'

const MAX_COMMANDS = 24
/** A drawing with fewer characters than this may be an empty state. */
const SPARSE_SIZE = 150

/**
 * Runs a mod in the ways that a person would try first, and keeps each way that shows something new. Users' baselines
 * are stored under these stories' names, so what is kept here does not depend on what a pursuit finds.
 */
export class Exploration {
  /** The trials that draw something new. */
  readonly kept: Trial[] = []
  /** Every trial of its own, the plain conversation first. */
  readonly tried: Trial[]
  readonly #trials: Trials
  readonly #base: Trial

  /** `base` is the trial of the plain conversation. */
  constructor(trials: Trials, base: Trial) {
    this.#trials = trials
    this.#base = base
    this.tried = [base]
    if (base.sites.length > 0 || trials.isStopped) this.kept.push(base)
  }

  /** Pauses after each command. */
  async *commands(): AsyncGenerator<void> {
    const mayDraw = hooksRender(this.#base.registrations, this.#trials.source.mod.name)
    for (const command of this.#base.commands.slice(0, MAX_COMMANDS)) {
      if (this.#trials.isStopped) return
      if (mayDraw) await this.#tryCommand(command)
      else await this.#try({ name: `/${command.name}`, steps: [{ command: command.name }] })
      yield
    }
  }

  /** What no command shows: each hooked site by itself, the options, and the start. */
  async rest(): Promise<void> {
    const trials = this.#trials
    const sites = hookedSites(this.#base.registrations, trials.source.mod)
    for (const step of sites) if (!trials.isStopped) await this.#trySite(step)
    await this.#tryOptions(sites)
    if (!trials.isStopped) this.#keepIfNew(await this.#try(ON_START), this.kept)
  }

  async #try(attempt: Attempt, surface?: Surface): Promise<Trial> {
    const trial = await this.#trials.try(attempt, surface)
    this.tried.push(trial)
    return trial
  }

  #keepIfNew(trial: Trial, known: Trial[]): boolean {
    const isNew = trial.sites.length > 0 && known.every(({ picture }) => picture !== trial.picture)
    if (isNew || this.#trials.isStopped) this.kept.push(trial)
    return isNew
  }

  async #tryCommand({ name, argumentHint, plugin }: Trial['commands'][number]): Promise<void> {
    const [trials, base] = [this.#trials, this.#base]
    const after = await this.#try({ name: `/${name}`, steps: [{ command: name }] })
    if (trials.isStopped) return void this.kept.push(after)
    // Some mods listen only once they have been switched on.
    const before =
      hears(base.registrations, /^(turn|tool|prompt|agent|classic)\./) && after.size < SPARSE_SIZE
        ? await this.#try({ name: `/${name}`, steps: [{ command: name }, { turn: SAMPLE_TURNS }] })
        : after
    const isBetterBefore = before.picture !== base.picture && before.size > after.size * 1.2
    const hasShown = this.#keepIfNew(isBetterBefore ? before : after, [base])
    if (plugin !== trials.source.mod.name || (hasShown && !argumentHint?.includes('|'))) return
    for (const args of argumentsFor(argumentHint)) {
      if (trials.isStopped) return
      const command = `${name} ${args}`
      this.#keepIfNew(await this.#try({ name: `/${command}`, steps: [{ command }] }), [base, after, ...this.kept])
    }
  }

  #isShown({ mount, requestId }: MountStep): boolean {
    const component = shownAs(mount)
    return this.kept.some(
      ({ story, sites }) =>
        story.site === component ||
        sites.some(
          site =>
            site.component === component && (mount !== 'Pane' || (requestId ?? site.requestId) === site.requestId),
        ),
    )
  }

  /** Keeps a trial as the story of one site, if it shows that site. */
  #keepFor({ mount }: MountStep, trial: Trial, name: string): boolean {
    const component = shownAs(mount)
    const isShown = trial.rewritten.includes(component) || trial.sites.some(site => site.component === component)
    const surfaces = SITES[component].surfaces.length < 4 ? { surfaces: [...SITES[component].surfaces] } : {}
    if (isShown) this.kept.push({ ...trial, story: { ...trial.story, name, site: component, ...surfaces } })
    return isShown
  }

  /** A site that nothing has shown yet is mounted by itself. */
  async #trySite(step: MountStep): Promise<void> {
    const trials = this.#trials
    const name = step.mount === 'Pane' && step.requestId ? `Pane ${step.requestId}` : step.mount
    const rewriting = this.tried.find(({ rewritten }) => rewritten.includes(step.mount))
    if (this.#isShown(step) || (rewriting && this.#keepFor(step, rewriting, name))) return
    const surface = raises(trials.surface, step.mount) ? trials.surface : SITES[step.mount].surfaces[0]
    const trial = await this.#try({ name, steps: [...this.#bestCommands(), step] }, surface)
    if (!this.#keepFor(step, trial, name) && trials.isStopped) this.kept.push(trial)
  }

  /** An option may be all that stands between the mod and a site that it hooks. */
  async #tryOptions(sites: MountStep[]): Promise<void> {
    for (const options of optionVariants(this.#trials.source.mod)) {
      const hidden = sites.filter(step => !this.#isShown(step))
      if (hidden.length === 0 || this.#trials.isStopped) return
      const name = `with ${Object.entries(options).flat().join(' ')}`
      const trial = await this.#try({ name, options, steps: this.#bestCommands() })
      hidden.some(step => this.#keepFor(step, trial, name))
    }
  }

  #bestCommands(): NonNullable<Story['steps']> {
    return this.kept.toSorted(byMostShown)[0]?.story.steps?.filter(step => !('mount' in step)) ?? []
  }
}
