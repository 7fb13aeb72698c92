import { existsSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { Problem } from '../../../engine/protocol/problem.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../../../engine/protocol/story.ts'
import type { Theme } from '../../../engine/protocol/surface.ts'
import { checkStory } from '../../../engine/stories/check-story.ts'
import { safeName } from '../../../engine/wording/safe-name.ts'
import { writeWhole } from '../../output/work-folder.ts'
import { describeMove } from '../../wire/describe-move.ts'
import type { Move } from '../../wire/messages.ts'
import { stepsOn } from './trail.ts'

export type Recording = {
  root: string
  /** The person's part of the script. */
  moves: Move[]
  story: LoadedStory
  theme: Theme
  script: Move[]
  taken: string[]
}

/** One field on each line, and one step on each line, as a person would write it. */
function formatStory({ steps = [], ...fields }: Story): string {
  const lines = Object.entries(fields).flatMap(([field, value]) =>
    value === undefined
      ? []
      : [`"${field}": ${JSON.stringify(value, null, field === 'world' ? 2 : 0).replaceAll('\n', '\n  ')}`],
  )
  const listed = steps.map(step => `\n    ${JSON.stringify(step)}`).join(',')
  return `{\n  ${[...lines, `"steps": [${listed}${listed && '\n  '}]`].join(',\n  ')}\n}\n`
}

/** Moves that all four surfaces made give a story for all four. Otherwise it is for the surface that was used last. */
function stepsOf(script: Move[]): Pick<Story, 'steps' | 'surfaces'> {
  const surface = script.findLast(move => move.surface && !move.echo)?.surface
  if (surface) return { surfaces: [surface], steps: stepsOn(surface, script) }
  return { steps: script.flatMap(move => move.echo ?? move.steps) }
}

/** A story is named for the last thing done, so that one click is enough. */
function nameAfter(moves: Move[]): string | undefined {
  const last = moves.findLast(({ steps }) => steps.some(step => !('advance' in step))) ?? moves.at(-1)
  const words =
    last &&
    describeMove({ steps: last.echo ?? last.steps })
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
  return words ? `after ${words.slice(0, 6).join(' ')}` : undefined
}

/** Writes what is on the page as a new story in `stories/`. It never replaces a file, or takes another story's name. */
export function recordStory({ root, story, theme, script, taken, moves }: Recording): {
  file: string
  name: string
} {
  if (story.test) {
    throw new Problem("A story from a test starts from that test's own set-up, which a story file cannot hold", {
      fix: 'Record from another story.',
    })
  }
  const wanted = nameAfter(moves) ?? (story.name.trim() || 'recorded')
  const fileOf = (name: string): string => join(root, 'stories', `${safeName(name)}.stories.json`)
  let name = wanted
  for (let count = 2; taken.includes(name) || existsSync(fileOf(name)); count++) name = `${wanted} ${count}`

  const file = fileOf(name)
  const beside = (path: string): string =>
    path === SAMPLE_TRANSCRIPT ? path : relative(dirname(file), path).replaceAll(sep, '/')
  const { origin: _origin, file: _file, advice: _advice, test: _test, name: _name, ...fields } = story
  const text = formatStory({
    version: 1,
    name,
    ...fields,
    themes: theme === 'dark' ? undefined : [theme],
    with: story.with?.map(beside),
    transcript: story.transcript && beside(story.transcript),
    ...stepsOf(script),
  })
  checkStory(JSON.parse(text), file)
  writeWhole(root, file, text)
  return { file: relative(root, file).replaceAll(sep, '/'), name }
}
