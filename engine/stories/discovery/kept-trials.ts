import type { Findings } from './search.ts'
import type { Trial } from './trial.ts'

/** The plain conversation, if it has any of these, and each trial that has one which the conversation lacks. */
function trialsWithNew([base, ...others]: Trial[], itemsOf: (trial: Trial) => string[]): Trial[] {
  if (!base) return []
  const known = new Set(itemsOf(base))
  return [...(known.size > 0 ? [base] : []), ...others.filter(trial => itemsOf(trial).some(item => !known.has(item)))]
}

const faultsOf = ({ faults }: Trial): string[] => faults.map(({ message }) => message)

/** The trials that become stories: those that draw, or else those that print, and always those in which the mod failed. */
export function keptTrials({ explored, pursued, tried, plain }: Findings): Trial[] {
  const shown = explored.length > 0 ? explored : trialsWithNew(plain, ({ words }) => words)
  const byName = new Map<string, Trial>()
  for (const trial of [...shown, ...pursued.toReversed(), ...trialsWithNew(plain, faultsOf)]) {
    const twin = byName.get(trial.story.name)
    if (!twin || (twin.faults.length === 0 && trial.faults.length > 0)) byName.set(trial.story.name, trial)
  }
  // A trial that goes on from one that failed has that fault too, so only a fault that no story has yet makes another.
  for (const trial of tried) {
    const known = [...byName.values()].flatMap(faultsOf)
    if (faultsOf(trial).every(message => known.includes(message))) continue
    let { name } = trial.story
    for (let count = 2; byName.get(name)?.faults.length; count++) name = `${trial.story.name} #${count}`
    byName.set(name, { ...trial, story: { ...trial.story, name } })
  }
  return [...byName.values()]
}

export function whyPassedOver({ picture, missing: [call] }: Trial, kept: Trial[]): string {
  const twin = kept.find(trial => trial.picture === picture)
  const shown =
    picture === '' ? 'it draws nothing' : `it shows nothing but what "${twin?.story.name ?? 'another'}" shows`
  return call ? `${shown}, and $.${call.event} has no fixture for ${call.summary}` : shown
}
