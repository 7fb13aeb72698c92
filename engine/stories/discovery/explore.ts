import { selectedEvents } from '../../catalog/patterns.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../../protocol/story.ts'
import type { Surface } from '../../protocol/surface.ts'
import { raises, shownAs, SITES } from '../../catalog/sites.ts'
import { SAMPLE_TURNS } from '../../world/sample/conversation.ts'
import { argumentsFor, dependenciesOf, hookedSites, hooksRender, type MountStep, optionVariants } from './guesses.ts'
import {
  byMostShown,
  hasPane,
  isBorrowed,
  isSound,
  type Rehearsal,
  rehearse,
  type StorySource,
  type Trial,
  tryStory,
} from './trial.ts'

const MAX_COMMANDS = 24
/** A drawing with fewer characters than this may be an empty state. */
const SPARSE_SIZE = 150

const isOfConversation = (event: string): boolean => /^(turn|tool|prompt|agent|classic)\./.test(event)

/** Runs a mod in the ways that a person would try first, and keeps each way that shows something new. */
export class Exploration {
  /** Every trial, the plain conversation first. */
  readonly tried: Trial[] = []
  /** Those that draw something new. */
  readonly kept: Trial[] = []
  mayDraw = false
  readonly #source: StorySource
  readonly #surface: Surface
  #untouched: Rehearsal | undefined

  constructor(source: StorySource, surface: Surface) {
    this.#source = source
    this.#surface = surface
  }

  /** A mod that had to be stopped would have to be again, at seconds each time. */
  get isStopped(): boolean {
    return this.tried.some(({ faults }) => faults.some(({ kind }) => kind === 'stopped'))
  }

  /** `isDefaultOnly`: it stops as soon as nothing that is left to try could be the default story. */
  run(isDefaultOnly: boolean): Promise<this> {
    return this.#search(isDefaultOnly).finally(() => this.#untouched?.close())
  }

  async #search(isDefaultOnly: boolean): Promise<this> {
    const base = await this.#try({ name: 'after a conversation' })
    if (base.sites.length > 0 || this.isStopped) this.kept.push(base)
    const { name } = this.#source.mod
    this.mayDraw = hooksRender(base.registrations, name)
    for (const command of base.commands.slice(0, MAX_COMMANDS)) {
      if (this.isStopped) return this
      if (this.mayDraw) await this.#tryCommand(command, base)
      else await this.#try({ name: `/${command.name}`, steps: [{ command: command.name }] })
    }
    if (!this.mayDraw || this.isStopped) return this
    const sites = hookedSites(base.registrations, this.#source.mod)
    const { best } = this
    const isGood = best && isSound(best) && !isBorrowed(best, this.#source.mod)
    if (isDefaultOnly && isGood && (hasPane(best) || sites.every(({ mount }) => mount !== 'Pane'))) return this
    for (const step of sites) if (!this.isStopped) await this.#trySite(step)
    if (!this.isStopped) await this.#tryOptions(base)
    if (!this.isStopped) this.#keepIfNew(await this.#try({ name: 'on start', transcript: undefined }), this.kept)
    return this
  }

  get best(): Trial | undefined {
    return this.kept.toSorted(byMostShown)[0]
  }

  async #try(story: Story & { name: string }, surface = this.#surface): Promise<Trial> {
    const neighbours = dependenciesOf(this.#source.mod).flatMap(({ folder }) => folder ?? [])
    const whole = {
      transcript: SAMPLE_TRANSCRIPT,
      ...(neighbours.length > 0 && { with: neighbours }),
      ...story,
      origin: 'found',
    }
    const present = Object.entries(whole).filter(([, value]) => value !== undefined)
    const loaded = Object.fromEntries(present) as LoadedStory
    const opensPlainly =
      surface === this.#surface && loaded.transcript && !loaded.options && !loaded.steps?.some(step => 'turn' in step)
    const trial = await (opensPlainly ? this.#tryAfterConversation(loaded) : tryStory(this.#source, loaded, surface))
    this.tried.push(trial)
    return trial
  }

  /** Playing the conversation is most of a trial's cost, so a mod that has had no step yet is used again. */
  async #tryAfterConversation(story: LoadedStory): Promise<Trial> {
    const rehearsal = (this.#untouched ??= await rehearse(this.#source, story, this.#surface))
    if (!story.steps?.length) return rehearsal.play(story)
    this.#untouched = undefined
    return rehearsal.play(story).finally(rehearsal.close)
  }

  #keepIfNew(trial: Trial, known: Trial[]): boolean {
    const isNew = trial.sites.length > 0 && known.every(({ picture }) => picture !== trial.picture)
    if (isNew || this.isStopped) this.kept.push(trial)
    return isNew
  }

  async #tryCommand({ name, argumentHint, plugin }: Trial['commands'][number], base: Trial): Promise<void> {
    const after = await this.#try({ name: `/${name}`, steps: [{ command: name }] })
    if (this.isStopped) return void this.kept.push(after)
    // Some mods listen only once they have been switched on.
    const listens = base.registrations.some(({ pattern }) => selectedEvents(pattern).some(isOfConversation))
    const before =
      listens && after.size < SPARSE_SIZE
        ? await this.#try({ name: `/${name}`, steps: [{ command: name }, { turn: SAMPLE_TURNS }] })
        : after
    const isBetterBefore = before.picture !== base.picture && before.size > after.size * 1.2
    const hasShown = this.#keepIfNew(isBetterBefore ? before : after, [base])
    if (plugin !== this.#source.mod.name || (hasShown && !argumentHint?.includes('|'))) return
    for (const args of argumentsFor(argumentHint)) {
      if (this.isStopped) return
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
    const name = step.mount === 'Pane' && step.requestId ? `Pane ${step.requestId}` : step.mount
    const rewriting = this.tried.find(({ rewritten }) => rewritten.includes(step.mount))
    if (this.#isShown(step) || (rewriting && this.#keepFor(step, rewriting, name))) return
    const surface = raises(this.#surface, step.mount) ? this.#surface : SITES[step.mount].surfaces[0]
    const trial = await this.#try({ name, steps: [...this.#bestCommands(), step] }, surface)
    if (!this.#keepFor(step, trial, name) && this.isStopped) this.kept.push(trial)
  }

  /** An option may be all that stands between the mod and a site that it hooks. */
  async #tryOptions({ registrations }: Trial): Promise<void> {
    const { mod } = this.#source
    for (const options of optionVariants(mod)) {
      const hidden = hookedSites(registrations, mod).filter(step => !this.#isShown(step))
      if (hidden.length === 0 || this.isStopped) return
      const name = `with ${Object.entries(options).flat().join(' ')}`
      const trial = await this.#try({ name, options, steps: this.#bestCommands() })
      hidden.some(step => this.#keepFor(step, trial, name))
    }
  }

  #bestCommands(): NonNullable<Story['steps']> {
    return this.best?.story.steps?.filter(step => !('mount' in step)) ?? []
  }
}
