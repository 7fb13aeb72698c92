import type { LoadedMod } from '../../loader/loaded-mod.ts'
import { mergeWorlds } from '../../protocol/world-fixture.ts'
import { dependenciesOf, hookedSites, hooksRender } from './guesses.ts'
import type { Trial } from './trial.ts'

const NAMED = 3
const list = (items: string[]): string => new Intl.ListFormat('en-GB').format([...new Set(items)])

/** Why none of the trials drew anything, and what to add so that one does. */
export function adviseOn(mod: LoadedMod, trials: Trial[]): string {
  const registrations = trials[0]?.registrations.filter(({ plugin }) => plugin === mod.name) ?? []
  const patterns = registrations.map(({ pattern }) => pattern)
  if (trials[0]?.hasStatus) {
    return `${mod.name} draws no site of its own, only a status line, which shows in the whole window (\`render --window\`).`
  }
  if (!hooksRender(registrations, mod.name)) {
    const hooks =
      patterns.length > 0 ? `It hooks ${list(patterns)}, which \`modstage test\` can check.` : 'It has no hooks at all.'
    return `${mod.name} draws nothing, because it has no ui.render hook. ${hooks}\nTo draw, add on('ui.render', { component: 'AbovePrompt' }, …).`
  }
  const sites = list(hookedSites(registrations, mod).map(({ mount }) => mount)) || 'each site'
  const commands = trials[0]?.commands.map(({ name }) => `/${name}`) ?? []
  const faults = new Set(trials.flatMap(trial => trial.faults.map(({ message }) => message)))
  const missing = new Map(
    trials.flatMap(trial => trial.missing.map(entry => [`$.${entry.event} of ${entry.summary}`, entry.world])),
  )
  const absent = dependenciesOf(mod).filter(({ folder }) => folder === undefined)
  const story = {
    transcript: 'sample',
    ...(absent.length > 0 && { with: absent.map(({ name }) => `../../${name}`) }),
    ...(missing.size > 0 && {
      world: [...missing.values()].slice(0, NAMED).reduceRight((all, each) => mergeWorlds(all, each)),
    }),
    steps: commands.slice(0, 1).map(command => ({ command: command.slice(1) })),
  }
  return [
    `${mod.name} drew nothing for ${sites} after ${list(['the sample conversation', ...commands])}.`,
    ...[...faults].slice(0, NAMED).map(message => `A hook failed: ${message}`),
    ...[...missing.keys()].slice(0, NAMED).map(call => `There is no fixture for ${call}.`),
    ...absent.map(({ name }) => `It depends on ${name}, which is not in a folder beside it.`),
    'Add stories/main.stories.json with the world, options and steps that make it draw. Start from:',
    JSON.stringify(story),
  ].join('\n')
}
