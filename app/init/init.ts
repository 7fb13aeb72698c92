import { existsSync, lstatSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import type { LoadedStory, Story } from '../../engine/protocol/story.ts'
import { STORY_VERSION } from '../../engine/stories/story-schema.ts'
import manifest from '../../package.json' with { type: 'json' }
import { listStories } from '../api/list-stories.ts'
import { safeText, shortPath } from '../cli/describe-problem.ts'
import { writeWhole } from '../stage/work-folder.ts'
import { workflow } from './workflow.ts'

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder))
}

/** CI installs modstage from where the project does, which may be a git URL. */
function packageSpec(repository: string): string {
  const file = join(repository, 'package.json')
  const { dependencies, devDependencies } = existsSync(file)
    ? JSON.parse(new TextDecoder().decode(readFileSync(file)))
    : ({} as Record<string, undefined>)
  const range: unknown = devDependencies?.modstage ?? dependencies?.modstage
  return typeof range === 'string' && /^[\w@:/.#+^~-]+$/.test(range)
    ? `"modstage@${range}"`
    : `modstage@${manifest.version}`
}

/** Found stories as their author would write them. One that leans on a test's set-up cannot stand alone. */
function starterStories(found: LoadedStory[]): Story[] {
  const stories = found
    .filter(({ origin }) => origin === 'found')
    .map(({ origin: _origin, file: _file, test: _test, advice: _advice, ...story }) => story)
  return (stories.length > 0 ? stories : [{ name: 'after a conversation', transcript: 'sample' }]).map(story => ({
    version: STORY_VERSION,
    ...story,
  }))
}

function writeNew(root: string, file: string, content: string): void {
  const isThere = lstatSync(file, { throwIfNoEntry: false }) !== undefined
  if (!isThere) writeWhole(root, file, content)
  console.log(`${isThere ? 'kept ' : 'wrote'} ${safeText(shortPath(file))}`)
}

/** Writes starter stories for each mod that has none, and a workflow. It never overwrites a file. */
export async function init(path: string): Promise<void> {
  const mods = findMods(path)
  for (const mod of mods) {
    const stories = await listStories(mod)
    if (stories.some(({ origin }) => origin === 'written'))
      console.log(`kept  the stories of ${safeText(shortPath(mod))}`)
    else
      writeNew(
        mod,
        join(mod, 'stories', 'starter.stories.json'),
        `${JSON.stringify(starterStories(stories), null, 2)}\n`,
      )
  }
  const target = mods.length === 1 ? (mods[0] as string) : resolve(path)
  const repository = repositoryOf(target) ?? target
  const content = workflow(relative(repository, target).replaceAll('\\', '/') || '.', packageSpec(repository))
  writeNew(repository, join(repository, '.github', 'workflows', 'modstage.yml'), content)
  console.log(`\nNext, run \`modstage snap ${safeText(shortPath(target))} --update\` and commit __snapshots__.`)
}
