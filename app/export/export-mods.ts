import { homedir } from 'node:os'
import { basename } from 'node:path'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { Grants } from '../../engine/protocol/grants.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { hideValues, sensitiveValues } from '../../engine/protocol/sensitive-options.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import { Redactor, type Replaced } from '../../engine/world/redaction/redactor.ts'
import { openHeadless } from '../headless/open-headless.ts'
import { pack } from '../wire/packed.ts'
import { type RecordedMod, type Recording, RECORDING_FORMAT } from '../wire/recording.ts'
import { recordStory } from './record-story.ts'
import { writePage } from './write-page.ts'

export type ExportOptions = {
  /** Keeps the stories whose name matches. */
  grep?: RegExp
  grants?: Grants
  onLog?(entry: LogEntry): void
  onProgress?(done: number, total: number): void
}

/** `leftOut` says why each mod or story that is not in the page could not be played. With none left, there is no page. */
export type Exported = { page?: string; stories: number; leftOut: Problem[]; replaced: Replaced }

function secretsOf({ manifest }: LoadedMod, stories: LoadedStory[]): string[] {
  const declared = manifest.userConfig ?? {}
  const defaults = Object.entries(declared).map(([name, field]) => [name, field.default])
  const given = [Object.fromEntries(defaults), ...stories.map(({ options }) => options)]
  return given.flatMap(options => sensitiveValues(declared, options))
}

/** Plays each story of these mods, and makes one page of them all. One that cannot be played does not stop the others. */
export async function exportMods(
  folders: string[],
  { grep, grants, onLog, onProgress }: ExportOptions,
): Promise<Exported> {
  const { host, measure, close } = openHeadless()
  const leftOut: Problem[] = []
  function leaveOut(error: unknown): undefined {
    if (!(error instanceof Problem) || error.exitCode === 2) throw error
    leftOut.push(error)
  }
  const cast: { mod: LoadedMod; stories: LoadedStory[] }[] = []
  const mods: RecordedMod[] = []
  let done = 0
  try {
    for (const folder of folders) {
      const mod = await loadMod(folder).catch(leaveOut)
      const stories = mod && (await loadStories({ host, measure, mod }).catch(leaveOut))
      if (stories) cast.push({ mod, stories: stories.filter(({ name }) => !grep || grep.test(name)) })
    }
    const total = cast.flatMap(({ stories }) => stories).length
    if (total + leftOut.length === 0)
      throw new Problem('No story is selected', { fix: 'Loosen --grep, or write a story.', exitCode: 2 })
    for (const { mod, stories } of cast) {
      const namesakes = cast.filter(other => other.mod.name === mod.name).map(other => other.mod)
      const name = namesakes[0] === mod ? mod.name : `${mod.name} ${namesakes.indexOf(mod) + 1}`
      const recorded: RecordedMod = { name, stories: [] }
      for (const story of stories) {
        onProgress?.(done++, total)
        const played = await recordStory({ host, measure, mod, story, grants, onLog }).catch(leaveOut)
        if (played) recorded.stories.push(played)
      }
      if (recorded.stories.length > 0) mods.push(recorded)
    }
  } finally {
    await close()
  }

  const secrets = cast.flatMap(({ mod, stories }) => secretsOf(mod, stories)).sort((a, b) => b.length - a.length)
  const realFolders = [...cast.map(({ mod }) => mod.root), ...(grants?.cwd ? [grants.cwd] : [])]
  const redactor = new Redactor({ cwd: process.cwd(), home: homedir() })
  const withoutFolders = (text: string): string =>
    realFolders.reduce((rest, folder) => rest.replaceAll(folder, () => basename(folder) || folder), text)
  const recording: Recording = { version: RECORDING_FORMAT, mods }
  const packed = pack(recording, text => redactor.text(withoutFolders(hideValues(text, secrets))))
  const stories = mods.flatMap(mod => mod.stories).length
  return { page: stories > 0 ? await writePage(packed) : undefined, stories, leftOut, replaced: redactor.replaced }
}
