import { findMods } from '../../engine/loader/find-mods.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { paint } from '../output/colors.ts'
import { describeProblem, safeText, shortPath } from '../output/describe-problem.ts'
import { misuse } from '../cli/read-flags.ts'
import { render, type RenderOptions } from './render-story.ts'
import { writeOutput } from './write-output.ts'

const note = (text: string): void => console.error(paint('dim', `note: ${safeText(text)}`, process.stderr))

export async function renderStoryCommand(options: RenderOptions, out: string | undefined): Promise<number> {
  const [mod = options.mod, ...others] = findMods(options.mod)
  if (others.length > 0)
    throw misuse(
      `${options.mod} holds ${others.length + 1} mods, and render draws one`,
      `Name it: modstage render ${shortPath(mod)}`,
    )

  const unanswered = new Set<string>()
  const onLog = (entry: LogEntry): void => {
    if (entry.type === 'missing-fixture')
      unanswered.add(
        `$.${entry.event} has no fixture for ${entry.summary}. Add to the story's world: ${JSON.stringify(entry.world)}`,
      )
    options.onLog?.(entry)
  }
  const { output, frame, faults, advice } = await render({ ...options, mod, onLog })
  writeOutput(output, out)
  for (const text of [...unanswered, ...frame.remarks]) note(text)
  if (advice) note(advice)
  for (const fault of faults) console.error(describeProblem(fault))
  return faults.length > 0 ? 1 : 0
}
