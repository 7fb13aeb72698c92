import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Component } from '../../protocol/component.ts'
import { byContent, type Content, LEVELS, NO_CONTENT } from './content.ts'
import { UNDOES } from './guesses.ts'
import type { Trial } from './trial.ts'

/** The sites in which a mod has an interface of its own, the roomiest first. */
export const MAIN_SITES: Component[] = ['Pane', 'AbovePrompt']

/** It may show an error in place of a process's or a server's data. */
export const lacksData = ({ missing }: Pick<Trial, 'missing'>): boolean =>
  missing.some(({ event }) => /^(process|http|mcp)\./.test(event))

/** It shows the mod as its author meant. */
export const isSound = (trial: Trial): boolean =>
  trial.sites.length > 0 && trial.faults.length === 0 && !lacksData(trial)

/** A person would come to it by talking and running commands, with no site mounted and no option changed. */
export const isNatural = ({ story }: Trial): boolean => story.transcript !== undefined && story.site === undefined

/** All that it shows was drawn by a plugin that the mod depends on. */
export const isBorrowed = ({ sites }: Trial, { name }: LoadedMod): boolean =>
  sites.length > 0 && sites.every(({ plugins, fault }) => !fault && plugins.length > 0 && !plugins.includes(name))

/** The fullest of a trial's sites of one kind, or of any. */
export const contentIn = ({ sites, rewritten }: Trial, component?: Component): Content =>
  sites
    .filter(site => site.component === (component ?? site.component))
    .map(({ content }) => content)
    .sort(byContent)[0] ?? (!component && rewritten.length > 0 ? { ...NO_CONTENT, level: 'plain' } : NO_CONTENT)

export const hasContent = ({ level }: Content): boolean => level === 'plain' || level === 'filled'

const byMerits =
  (merits: (trial: Trial) => (number | boolean)[]) =>
  (a: Trial, b: Trial): number => {
    const [ours, theirs] = [merits(a), merits(b)]
    return ours.map((merit, index) => Number(theirs[index]) - Number(merit)).find(gap => gap !== 0) ?? 0
  }

const hasSite = (trial: Trial, component: Component): boolean => contentIn(trial, component).level !== 'absent'

/** For sorting: the trial that draws the most comes first, whatever it says. */
export const byMostShown = byMerits(trial => [
  trial.sites.length > 0,
  hasSite(trial, 'Pane'),
  isSound(trial),
  isNatural(trial),
  trial.size,
])

/** For sorting: real content comes before an empty state, however long, and then a pane before a band. */
export const byRealContent = byMerits(trial => {
  const filled = MAIN_SITES.find(site => hasContent(contentIn(trial, site)))
  const main = filled ?? MAIN_SITES.find(site => hasSite(trial, site))
  const { level, data } = contentIn(trial, main)
  return [
    trial.sites.length > 0,
    filled !== undefined,
    main === 'Pane',
    main !== undefined,
    contentIn(trial, 'Pane').level !== 'waiting',
    isSound(trial),
    LEVELS.indexOf(level),
    !trial.story.steps?.some(step => 'command' in step && UNDOES.test(step.command)),
    isNatural(trial),
    data,
    trial.size,
  ]
})
