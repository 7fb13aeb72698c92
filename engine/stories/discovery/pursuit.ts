import type { Component } from '../../protocol/component.ts'
import type { MissingFixture } from '../../protocol/log.ts'
import type { Step } from '../../protocol/step.ts'
import { SURFACES } from '../../protocol/surface.ts'
import { mergeWorlds, type ProcessFixture } from '../../protocol/world-fixture.ts'
import { controlsOf } from '../../sites/controls.ts'
import { cluesOf } from './clues.ts'
import { byContent, type Content, isFuller, NO_CONTENT, shownText } from './content.ts'
import { hookedSites } from './guesses.ts'
import { type Idea, ideasFor, type Move, sureTurn } from './ideas.ts'
import { nextAct } from './next-act.ts'
import { byRealContent, contentIn, hasContent, isBorrowed, lacksData, MAIN_SITES } from './ranking.ts'
import { githubFixture } from './sample-github.ts'
import type { Trial } from './trial.ts'
import { type Attempt, ON_START, type Trials } from './trials.ts'

const MAX_ACTS = 6
const MAX_GITHUB_ROUNDS = 4
const START: Attempt = { name: '' }

/** A kind of site, or with none any site. */
type Goal = Component | undefined

/** The story, and then the move. */
function after({ name, steps = [], options, world }: Attempt, move: Move): Attempt {
  const added = [...steps, ...(move.steps ?? [])]
  const parts = [...name.split(', '), move.words].filter(part => part !== '' && part !== 'after a conversation')
  return {
    options: move.options ?? options,
    world: move.world ?? world,
    name: [...new Set(parts)].join(', '),
    steps: added.length > 0 ? added : undefined,
  }
}

const isTyping = (step: Step): boolean => 'text' in step || ('command' in step && step.command.includes(' '))

/** A mod binds keys with Buttons that are not displayed. */
const holdsOnlyKeys = ({ sites }: Trial, site: Component): boolean =>
  sites.some(({ component, tree }) => {
    const controls = component === site ? controlsOf(tree) : []
    return tree && controls.length > 0 && controls.every(({ isHidden }) => isHidden) && shownText(tree).trim() === ''
  })

/** Goes after the sites that a mod hooks and has not filled, by giving it what it seems to be waiting for. */
export class Pursuit {
  /** The trials in which such a site gained something. */
  readonly kept: Trial[] = []
  /** The main sites that the mod hooks, the roomiest first. With none, it is any site that it draws. */
  readonly goals: Goal[]
  readonly #trials: Trials
  readonly #base: Trial
  readonly #explored: Trial[]
  #start: Trial | undefined

  /** `explored` grows as the exploration keeps trials. */
  constructor(trials: Trials, base: Trial, explored: Trial[]) {
    this.#trials = trials
    this.#base = base
    this.#explored = explored
    const hooked = hookedSites(base.registrations, trials.source.mod).map(({ mount }) => mount)
    const main = MAIN_SITES.filter(site => hooked.includes(site) && !holdsOnlyKeys(base, site))
    this.goals = main.length > 0 ? main : [undefined]
  }

  get #own(): Trial[] {
    return [...this.#explored, ...this.kept].filter(trial => !isBorrowed(trial, this.#trials.source.mod))
  }

  get best(): Trial | undefined {
    return this.#own.sort(byRealContent)[0]
  }

  #fullest(goal: Goal): Content {
    return this.#own.map(trial => contentIn(trial, goal)).sort(byContent)[0] ?? NO_CONTENT
  }

  /** A site with nothing but the mod's own words may be an empty state, unless it has been seen emptier or only leads to the pane. */
  isMet(goal: Goal): boolean {
    const fullest = this.#fullest(goal)
    if (!goal && this.#base.rewritten.length > 0) return true
    if (fullest.level !== 'plain') return fullest.level === 'filled'
    const isShownBy = (trial: Trial): boolean => hasContent(contentIn(trial, goal))
    const wasWaiting = this.#own.some(trial => contentIn(trial, goal).level === 'waiting')
    const cameOfTalk = this.#start !== undefined && !isShownBy(this.#start) && isShownBy(this.#base)
    return !goal || goal !== this.goals[0] || wasWaiting || cameOfTalk || this.kept.some(isShownBy)
  }

  get #isOver(): boolean {
    return this.#trials.isStopped || this.goals.every(goal => this.isMet(goal))
  }

  /** Says whether the trial was kept. */
  #keepIfFuller(trial: Trial): boolean {
    // A site that lacks a program's answer has not got it by repeating what was typed, or the error.
    const { best } = this
    const isNew = ({ summary }: MissingFixture): boolean => !best?.missing.some(known => known.summary === summary)
    const mayEcho = contentIn(trial).emptyLines > 0 || trial.story.steps?.some(isTyping)
    if (mayEcho && best && lacksData(best) && lacksData({ missing: trial.missing.filter(isNew) })) return false
    const gains = (goal: Goal): boolean => !this.isMet(goal) && isFuller(contentIn(trial, goal), this.#fullest(goal))
    if (!this.goals.some(gains)) return false
    // A site that Claude Code still draws itself is captured only by name.
    this.kept.push(trial.sites.length > 0 ? trial : { ...trial, story: { ...trial.story, site: trial.rewritten[0] } })
    return true
  }

  /** A mod that shows data may still be waiting for a call that it tests for. */
  async complete(trial: Trial): Promise<Trial> {
    const turn = sureTurn(this.#base, this.#trials.source.mod)
    if (!turn || this.kept.includes(trial) || this.#trials.isStopped) return trial
    const later = await this.#trials.try(after(trial.story, turn))
    const [now, before] = [contentIn(later, this.goals[0]), contentIn(trial, this.goals[0])]
    if (later.picture === trial.picture || later.faults.length > 0 || byContent(now, before) > 0) return trial
    this.kept.push(later)
    return later
  }

  /** Pauses whenever a trial is kept. */
  async *run(): AsyncGenerator<void> {
    yield* this.#answerGithub()
    if (!this.#isOver && this.goals.some(goal => contentIn(this.#base, goal).level === 'plain')) {
      this.#start = await this.#trials.try(ON_START)
      yield
    }
    if (this.#isOver) return
    const { mod } = this.#trials.source
    const open = this.goals.find(goal => !this.isMet(goal))
    const [empty] = this.#own.toSorted((a, b) => byContent(contentIn(a, open), contentIn(b, open)))
    const shown = empty && contentIn(empty, open).level !== 'absent' ? empty : undefined
    const asking = this.#trials.tried.find(({ question }) => question)
    const opener = shown?.story.steps?.filter(step => 'command' in step)
    const ideas = ideasFor(
      mod,
      [this.#base, ...this.#trials.tried],
      shown && { words: shown.story.name, steps: opener },
    )

    for (const from of new Set([asking, shown, this.best])) if (from) yield* this.#useControls(from)
    for (const idea of ideas) yield* this.#follow(idea)
    if (/\.surface\b/.test(cluesOf(mod).code)) yield* this.#lookElsewhere()
  }

  /** One answer of `gh` leads to the next question. */
  async *#answerGithub(): AsyncGenerator<void> {
    const answersFor = ({ missing }: Trial): ProcessFixture[] =>
      missing.flatMap(({ world }) => world.process ?? []).flatMap(({ argv }) => githubFixture(argv) ?? [])
    const from = [this.best ?? [], this.#trials.tried].flat().find(trial => answersFor(trial).length > 0)
    if (!from) return
    let trial = from
    for (let round = 0; round < MAX_GITHUB_ROUNDS && answersFor(trial).length > 0 && !this.#trials.isStopped; round++) {
      const world = mergeWorlds(trial.story.world, { process: answersFor(trial) })
      trial = await this.#trials.try(after(trial.story, { words: 'with GitHub', world }))
    }
    if (trial.picture === from.picture || byRealContent(trial, from) >= 0) return
    this.kept.push(trial)
    yield
  }

  async *#follow(idea: Idea): AsyncGenerator<void> {
    let story = START
    for (const move of idea) {
      story = after(story, move)
      if (this.#isOver) return
      if (story.name === '' || (move === idea[0] && this.#explored.some(trial => trial.story.name === story.name)))
        continue
      const trial = await this.#trials.try(story)
      const isKept = this.#keepIfFuller(trial)
      if (isKept) yield
      if (isKept || trial.question || move.enablesControls) yield* this.#useControls(trial)
      if (trial.faults.length > this.#base.faults.length) return
    }
  }

  async *#useControls(from: Trial): AsyncGenerator<void> {
    let trial = from
    for (let count = 0; count < MAX_ACTS && !this.#isOver; count++) {
      const act = nextAct(trial)
      if (!act) return
      trial = await this.#trials.try(after(trial.story, { words: 'filled in', steps: [act] }))
      if (this.#keepIfFuller(trial)) yield
      if (trial.faults.length > from.faults.length) return
    }
  }

  /** The terminal may get no more than a line that sends the person to another app. */
  async *#lookElsewhere(): AsyncGenerator<void> {
    const { story } = this.best ?? {}
    const { texts } = cluesOf(this.#trials.source.mod)
    for (const surface of SURFACES.filter(name => name === 'desktop' || texts.has(name))) {
      if (!story || this.#isOver) return
      if (surface !== this.#trials.surface && this.#keepIfFuller(await this.#trials.try(story, surface))) yield
    }
  }
}
