import { existsSync, lstatSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT, type Story } from '../../engine/protocol/story.ts'
import { STORY_VERSION } from '../../engine/stories/story-schema.ts'
import { listStories } from '../api/list-stories.ts'
import { safeText, shortPath } from '../output/describe-problem.ts'
import { writeWhole } from '../output/work-folder.ts'
import { workflow } from './workflow.ts'

const portablePath = (from: string, to: string): string => relative(from, to).replaceAll('\\', '/') || '.'

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder))
}

/** Found stories as their author would write them. One that leans on a test's set-up cannot stand alone. */
function starterStories(found: LoadedStory[], folder: string): Story[] {
  const written = ({ origin: _origin, file: _file, test: _test, advice: _advice, ...story }: LoadedStory): Story => ({
    version: STORY_VERSION,
    ...story,
    with: story.with?.map(mod => portablePath(folder, mod)),
  })
  const stories = found.filter(({ origin }) => origin === 'found').map(written)
  return stories.length > 0
    ? stories
    : [{ version: STORY_VERSION, name: 'after a conversation', transcript: SAMPLE_TRANSCRIPT }]
}

function writeNew(root: string, file: string, content: string): void {
  const isThere = lstatSync(file, { throwIfNoEntry: false }) !== undefined
  if (!isThere) writeWhole(root, file, content)
  console.log(`${isThere ? 'kept ' : 'wrote'} ${safeText(shortPath(file))}`)
}

async function writeStories(mod: string): Promise<void> {
  const stories = await listStories(mod)
  if (stories.some(({ origin }) => origin === 'written'))
    return console.log(`kept  the stories of ${safeText(shortPath(mod))}`)
  const folder = join(mod, 'stories')
  writeNew(mod, join(folder, 'starter.stories.json'), `${JSON.stringify(starterStories(stories, folder), null, 2)}\n`)
}

/** Writes starter stories for each mod that has none, and a workflow. It never overwrites a file. */
export async function init(path: string): Promise<void> {
  const mods = findMods(path)
  for (const mod of mods) await writeStories(mod)
  const target = mods.length === 1 ? (mods[0] as string) : resolve(path)
  const repository = repositoryOf(target) ?? target
  writeNew(
    repository,
    join(repository, '.github', 'workflows', 'modstage.yml'),
    workflow(portablePath(repository, target)),
  )
  console.log(`\nNext, run \`modstage snap ${safeText(shortPath(target))} --update\` and commit __snapshots__.`)
  console.log("The workflow runs the modstage that the repository's package.json depends on.")
}
