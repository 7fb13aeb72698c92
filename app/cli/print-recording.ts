import { resolve } from 'node:path'
import { isInside } from '../../engine/loader/resolve-import.ts'
import type { MissingFixture } from '../../engine/protocol/log.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { safeText, shortPath } from '../output/describe-problem.ts'
import type { RenderOptions } from '../render/render-contract.ts'
import { describeRecorded, recordCommand, recordFlags } from '../wire/recorded.ts'
import { misuse } from './read-flags.ts'

/** Records a story and says so. Gives the options that draw what was saved. */
export async function printRecording(name: string, options: RenderOptions): Promise<RenderOptions> {
  if (name === '') throw misuse('--record needs a name', 'Name the story, such as --record real.')
  const { file, redacted, differs } = await (await import('../render/record-story.ts')).recordStory(name, options)
  console.error(safeText(describeRecorded({ name, file: shortPath(file), redacted, differs }).join('\n')))
  const { mod, surface, theme, format, window, explain, onLog } = options
  return { mod, story: name, surface, theme, format, window, explain, onLog }
}

/** How to give these calls real answers. A flag that may hold a secret is not printed back. */
export function adviseRecording(
  calls: MissingFixture[],
  story: LoadedStory,
  options: RenderOptions,
): string | undefined {
  const { mod, steps, set, transcript, snapshot, grants } = options
  const isElsewhere = story.file !== undefined && !isInside(resolve(mod), story.file)
  const cwd = grants?.cwd && shortPath(grants.cwd)
  if ((steps ?? set ?? transcript ?? snapshot) === undefined && !isElsewhere) {
    const command = recordCommand(calls, shortPath(resolve(mod)) || '.', story, cwd)
    return command && `To record real answers, run: ${command}`
  }
  const flags = recordFlags(calls, 'real', cwd)
  return flags && `To record real answers, run this again with: ${flags}`
}
