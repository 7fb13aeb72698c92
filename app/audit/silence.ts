import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { readText } from '../../engine/loader/read-text.ts'
import { Problem, type SourcePlace } from '../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'
import { RULE_NAMES, type RuleName } from './finding.ts'

/** `// modstage-ignore overflow, lost-text: the reason`, in either kind of comment. */
const COMMENT = /(?:\/\/|\/\*+)\s*modstage-ignore(-mod)?(?![\w-])[ \t]*([\w-]*(?:[ \t]*,[ \t]*[\w-]+)*)/
const ALONE = /^\s*\{?\s*$/
const SOURCE_FILE = /\.[cm]?[jt]sx?$/

function ruleNamed(name: string, place: SourcePlace | undefined): RuleName {
  const rule = RULE_NAMES.find(known => known === name)
  if (rule) return rule
  throw new Problem(name === '' ? 'This comment names no audit rule.' : `There is no audit rule called "${name}".`, {
    place,
    fix: didYouMean(name, RULE_NAMES) ?? `The rules are: ${RULE_NAMES.join(', ')}.`,
  })
}

export const rulesIgnoredBy = ({ ignore = [], file }: LoadedStory): RuleName[] =>
  ignore.map(name => ruleNamed(name, file === undefined ? undefined : { file }))

function linesOf(file: string): string[] {
  try {
    return readText(file).split(/\r\n|\r|\n/)
  } catch {
    return []
  }
}

/** `places` are an element's, and those of the elements round it. */
export type Silence = (rule: RuleName, places: (SourcePlace | undefined)[]) => boolean

/** A comment on a line of its own is about the next line. After code, it is about its own. */
export function readSilence(mod: LoadedMod): Silence {
  const silenced = new Set<string>()
  for (const file of mod.files.filter(name => SOURCE_FILE.test(name))) {
    linesOf(file).forEach((text, index) => {
      const found = COMMENT.exec(text)
      if (!found) return
      const line = index + (ALONE.test(text.slice(0, found.index)) ? 2 : 1)
      for (const name of (found[2] ?? '').split(',')) {
        const rule = ruleNamed(name.trim(), { file, line: index + 1 })
        silenced.add(found[1] ? rule : `${rule} ${file}:${line}`)
      }
    })
  }
  return (rule, places) =>
    silenced.has(rule) || places.some(place => place && silenced.has(`${rule} ${place.file}:${place.line}`))
}
