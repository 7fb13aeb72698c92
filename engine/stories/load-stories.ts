import { readdirSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import type { Host } from '../host/host-contract.ts'
import { baselineStoreOf, storyFoldersIn } from '../loader/baseline-store.ts'
import { bundleFile } from '../loader/bundle.ts'
import { isFile } from '../loader/read-text.ts'
import { isInside, leavesMod } from '../loader/resolve-import.ts'
import { fixtureFiles } from '../protocol/fixture-files.ts'
import { Problem } from '../protocol/problem.ts'
import type { LoadedStory } from '../protocol/story.ts'
import { safeName } from '../wording/safe-name.ts'
import type { StorySource } from './discovery/trial.ts'
import { readStoryJson } from './read-story-json.ts'
import { readHookStories, readStoryModule } from './read-story-module.ts'

export { checkStory } from './check-story.ts'

const STORY_FILE = /^[^.].*\.stories\.(json|[cm]?[jt]s|[jt]sx)$/i
const PASSED_OVER = /^(\..*|node_modules|__snapshots__)$/
const MAX_DEPTH = 6

/** The files among which a mod's stories lie, in an order that is the same on every system. A mod inside it keeps its own. */
export function filesOfMod(folder: string, depth = 0): string[] {
  if (depth > MAX_DEPTH || (depth > 0 && isFile(join(folder, '.claude-plugin', 'plugin.json')))) return []
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(entry => {
      const path = join(folder, entry.name)
      if (!entry.isDirectory()) return [path]
      return PASSED_OVER.test(entry.name) ? [] : filesOfMod(path, depth + 1)
    })
}

export const isStoryFile = (file: string): boolean => STORY_FILE.test(basename(file)) && isFile(file)

/** A module has to be run to be read, so it needs `host`, and may import from anywhere in `root`. */
export async function readStoryFile(
  given: string,
  { host, root }: { host?: Host; root?: string } = {},
): Promise<LoadedStory[]> {
  const file = resolve(given)
  if (!host || !/\.([cm]?[jt]s|[jt]sx)$/i.test(file)) return readStoryJson(file)
  const bundle = await bundleFile(file, root ?? dirname(file))
  const stories = await readStoryModule(host, bundle, file)
  if (stories) return stories
  throw new Problem('The story file exports no stories.', {
    place: { file },
    fix: 'Add `export default [{ steps: [] }]`.',
  })
}

function refuseTwins(stories: LoadedStory[]): void {
  const files = new Map<string, string | undefined>()
  for (const { name, file } of stories) {
    if (files.has(name)) {
      const other = files.get(name) === file ? '' : ` The other is in ${files.get(name)}.`
      throw new Problem(`Two stories are named "${name}".`, {
        place: file === undefined ? undefined : { file },
        fix: `Give one another name, since snapshots are kept by name.${other}`,
      })
    }
    files.set(name, file)
  }
}

/** A story may name a path outside its mod. One that only looks to be inside is refused. */
function refuseLinkOut(root: string, file: string): void {
  if (!isInside(root, file) || !leavesMod(root, file)) return
  throw new Problem('The file is behind a symbolic link that leads out of the mod.', {
    place: { file },
    fix: "Copy it into the mod's folder.",
  })
}

export async function writtenStories({ host, mod }: Omit<StorySource, 'measure'>): Promise<LoadedStory[]> {
  const root = resolve(mod.root)
  const stories: LoadedStory[] = []
  for (const bundle of mod.modules.filter(({ code }) => /\bstories\b/.test(code))) {
    stories.push(...(await readHookStories(host, bundle, resolve(root, bundle.file))))
  }
  for (const file of filesOfMod(root).filter(isStoryFile)) {
    refuseLinkOut(root, file)
    stories.push(...(await readStoryFile(file, { host, root })))
  }
  for (const { transcript } of stories) if (transcript && isAbsolute(transcript)) refuseLinkOut(root, transcript)
  for (const file of stories.flatMap(fixtureFiles)) refuseLinkOut(root, file)
  refuseTwins(stories)
  return stories
}

const discovery = () => import('./discovery/find-stories.ts')

const recordedLast = (stories: LoadedStory[]): LoadedStory[] =>
  stories.toSorted((a, b) => Number(a.recorded ?? false) - Number(b.recorded ?? false))

/** A story that is written under a found one's name takes its place, and its baselines. */
async function foundBeside(source: StorySource, written: LoadedStory[]): Promise<LoadedStory[]> {
  const found = await (await discovery()).findStories(source)
  return found.filter(({ name }) => written.every(story => story.name !== name))
}

async function withBaselined(source: StorySource, written: LoadedStory[]): Promise<LoadedStory[]> {
  const unclaimed = new Set(storyFoldersIn(baselineStoreOf(source.mod).folder))
  for (const { name } of written) unclaimed.delete(safeName(name))
  const found = unclaimed.size > 0 ? await foundBeside(source, written) : []
  return [...recordedLast(written), ...found.filter(({ name }) => unclaimed.has(safeName(name)))]
}

/** The stories that have snapshots: the written ones with each found one that has baselines, or else all found ones. */
export async function loadSnapshotStories(source: StorySource): Promise<LoadedStory[]> {
  const written = await writtenStories(source)
  return written.length > 0 ? withBaselined(source, written) : foundBeside(source, [])
}

/** Every story of a mod, the default first. Recording one does not end the search for others, as writing one does. */
export async function loadStories(source: StorySource): Promise<LoadedStory[]> {
  const written = await writtenStories(source)
  if (written.some(({ recorded }) => !recorded)) return withBaselined(source, written)
  const found = await (await discovery()).findStories(source)
  const inPlace = found.map(story => written.find(({ name }) => name === story.name) ?? story)
  return [...new Set([...inPlace.filter(({ advice }) => !advice || written.length === 0), ...written])]
}

/** The first of `loadStories`, sooner: the mod's tests are run only when nothing else shows it working. */
export async function loadDefaultStory(source: StorySource): Promise<LoadedStory> {
  const [first] = recordedLast(await writtenStories(source))
  if (first && !first.recorded) return first
  if (first) return (await loadStories(source))[0] ?? first
  return (await discovery()).findDefaultStory(source)
}
