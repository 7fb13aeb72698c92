import { printableJson } from '../../../engine/protocol/printable.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { describeStep } from '../../../engine/steps/kinds.ts'
import type { ModStories } from '../../headless/stories-of-mods.ts'
import { paint } from '../../output/colors.ts'
import { safeText, shortPath } from '../../output/describe-problem.ts'
import { shellWord } from '../../output/shell-word.ts'
import { printError, printNote } from './notes.ts'

const MOST_STEPS = 6

function describeStory({ name, origin, file, transcript, steps = [], surfaces }: LoadedStory): string {
  const source = origin === 'written' && file ? shortPath(file) : 'found'
  const played = [
    ...(transcript ? ['a conversation'] : []),
    ...steps.slice(0, MOST_STEPS).map(describeStep),
    ...(steps.length > MOST_STEPS ? [`${steps.length - MOST_STEPS} more`] : []),
  ]
  const about = `${source}${surfaces ? `, on ${surfaces.join(', ')}` : ''}: ${played.join(', ') || 'no steps'}`
  const oneLine = (text: string): string => safeText(text.replaceAll('\n', ' '))
  return `  ${oneLine(name)}  ${paint('dim', `(${oneLine(about)})`)}`
}

function printModStories({ mod, stories }: ModStories, isJson: boolean): void {
  if (!isJson) console.log([paint('bold', safeText(mod.name)), ...stories.map(describeStory)].join('\n'))
  else {
    for (const { name, origin, file = null, surfaces = SURFACES, transcript = null, steps = [] } of stories)
      console.log(printableJson({ name, mod: mod.name, origin, file, surfaces, transcript, steps }))
  }
  new Set(stories.flatMap(({ advice }) => advice ?? [])).forEach(printNote)
}

export function printStories(listed: (ModStories | Problem)[], isJson: boolean): void {
  for (const each of listed) {
    if (each instanceof Problem) printError(each)
    else printModStories(each, isJson)
  }
  const [first] = listed
  if (isJson || !first || first instanceof Problem || !first.stories[0]) return
  const words = [shortPath(first.mod.root), '--story', first.stories[0].name].map(shellWord)
  console.log(paint('dim', `To draw one: modstage render ${safeText(words.join(' '))} --surface all`))
}
