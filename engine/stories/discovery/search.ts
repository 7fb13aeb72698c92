import { SURFACES, type Surface } from '../../protocol/surface.ts'
import { cluesOf } from './clues.ts'
import { Exploration } from './explore.ts'
import { hooksRender } from './guesses.ts'
import { Pursuit } from './pursuit.ts'
import { byRealContent, isSound } from './ranking.ts'
import type { StorySource, Trial } from './trial.ts'
import { Trials } from './trials.ts'

/** What running a mod has shown. */
export type Findings = {
  /** Every trial, the plain conversation first. */
  tried: Trial[]
  /** Those of the ways that a person would try first. */
  plain: Trial[]
  /** The plain ones that draw something new. */
  explored: Trial[]
  /** Those in which the mod got what it was waiting for. */
  pursued: Trial[]
  /** The one that shows the mod's own drawing best. */
  best: Trial | undefined
  isStopped: boolean
}

async function searchOn(source: StorySource, surface: Surface, isDefaultOnly: boolean): Promise<Findings> {
  const trials = new Trials(source, surface)
  try {
    const base = await trials.try({ name: 'after a conversation' })
    const exploration = new Exploration(trials, base)
    const pursuit = new Pursuit(trials, base, exploration.kept)
    async function* stages(): AsyncGenerator<void> {
      yield
      yield* exploration.commands()
      if (!hooksRender(base.registrations, source.mod.name)) return
      yield* pursuit.run()
      await exploration.rest()
    }

    // The first trial that fills the mod's roomiest site is its default, so the search for that alone can end there.
    let best: Trial | undefined
    for await (const _ of stages()) {
      const leader = pursuit.best
      if (!best && leader && isSound(leader) && pursuit.isMet(pursuit.goals[0])) best = await pursuit.complete(leader)
      if (best && isDefaultOnly) break
    }
    const { tried, isStopped } = trials
    return {
      tried,
      plain: exploration.tried,
      explored: exploration.kept,
      pursued: pursuit.kept,
      best: best ?? pursuit.best,
      isStopped,
    }
  } finally {
    trials.close()
  }
}

/** The terminal draws most mods. One that it does not may be for other surfaces alone. */
export async function search(source: StorySource, isDefaultOnly = false): Promise<Findings> {
  const terminal = await searchOn(source, 'terminal', isDefaultOnly)
  const mayDraw = hooksRender(terminal.tried[0]?.registrations ?? [], source.mod.name)
  if (terminal.explored.length > 0 || !mayDraw || terminal.isStopped) return terminal
  const { texts, code } = cluesOf(source.mod)
  if (terminal.best && !/\.surface\b/.test(code)) return terminal
  // A mod may name the surfaces that it draws on, or those that it leaves alone.
  const mayDrawOn = (name: Surface): boolean =>
    name === 'desktop' || texts.has(name) || (!terminal.best && texts.has('terminal') && texts.has('desktop'))
  for (const surface of SURFACES.filter(name => name !== 'terminal' && mayDrawOn(name))) {
    const other = await searchOn(source, surface, isDefaultOnly)
    if (other.explored.length > 0 || (other.best && (!terminal.best || byRealContent(other.best, terminal.best) < 0)))
      return other
  }
  return terminal
}
