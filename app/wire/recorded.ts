import type { Grant } from '../../engine/protocol/grants.ts'
import type { MissingFixture } from '../../engine/protocol/log.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface } from '../../engine/protocol/surface.ts'

export type Recorded = {
  name: string
  file: string
  /** What was replaced before it was written, in words. */
  redacted: string[]
  /** The surfaces on which the saved story does not end as it did when it was recorded. */
  differs: Surface[]
}

type Recordable = Pick<LoadedStory, 'name' | 'origin' | 'file' | 'test'>

export const describeRecorded = ({ name, file, redacted, differs }: Recorded): string[] => [
  `Saved "${name}" as ${file}.`,
  ...(redacted.length > 0 ? [`Replaced ${redacted.join('; ')}. Read the story before you commit it.`] : []),
  ...(differs.length > 0
    ? [
        `It ends differently when played again on ${differs.join(', ')}. The mod may depend on a redacted value, or on a file that changed meanwhile.`,
      ]
    : []),
]

export const abridged = (text: string, most = 300): string => (text.length > most ? `${text.slice(0, most)}…` : text)

/** A word as a POSIX shell wants it. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  return word.includes("'") && !/["$`\\!]/.test(word) ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`
}

export const isInJson = ({ origin, file }: Recordable): boolean => origin === 'written' && /\.json$/i.test(file ?? '')

/** The name under which a story is saved with more answers: its own, unless it is written in code. */
export const recordedName = (story: Recordable): string =>
  story.origin === 'written' && !isInJson(story) ? `${story.name} recorded` : story.name

export function grantFlags(grants: Grant[], cwd = '.'): string {
  const allowed = (['process', 'net'] as const).filter(each => grants.includes(each))
  const words = [
    ...(grants.includes('cwd') ? ['--cwd', cwd] : []),
    ...(allowed.length > 0 ? ['--allow', allowed.join()] : []),
  ]
  return words.map(shellWord).join(' ')
}

/** The flags that record real answers to these calls, if any of them can have one. */
export function recordFlags(calls: MissingFixture[], name: string, cwd?: string): string | undefined {
  const grants = calls.flatMap(({ recordWith = [] }) => recordWith)
  return grants.length > 0 ? `--record ${shellWord(name)} ${grantFlags(grants, cwd || '.')}` : undefined
}

/** With `steps` after the story's own, it records another story. */
export function recordCommand(
  calls: MissingFixture[],
  mod: string,
  story: Recordable,
  cwd?: string,
  steps: Step[] = [],
): string | undefined {
  const flags = story.test
    ? undefined
    : recordFlags(calls, steps.length > 0 ? `${story.name} recorded` : recordedName(story), cwd)
  const words = [mod, '--story', story.name, ...(steps.length > 0 ? ['--step', JSON.stringify(steps)] : [])]
  return flags && `modstage render ${words.map(shellWord).join(' ')} ${flags}`
}
