import { lstatSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { hasBaselines } from '../../engine/loader/baseline-store.ts'
import { enclosingPlugin, findMods, isPlugin, marketplaceOf } from '../../engine/loader/find-mods.ts'
import { CONFIG_FILE, CONFIG_VERSION, findConfigFile } from '../../engine/loader/read-config.ts'
import { isFile } from '../../engine/loader/read-text.ts'
import { repositoryOf } from '../../engine/loader/repository.ts'
import { schemaReference } from '../../engine/loader/schema-files.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Story } from '../../engine/protocol/story.ts'
import { writtenForm } from '../../engine/stories/format-story.ts'
import { PACKAGE_FOLDER } from '../headless/package-folder.ts'
import { type ModStories, storiesOfMods } from '../headless/stories-of-mods.ts'
import { workFolder, writeWhole } from '../output/work-folder.ts'
import { ownSource } from './own-source.ts'
import { portablePath, readSource, type Source } from './source.ts'
import { workflow } from './workflow.ts'

export type InitFile = { file: string; isNew: boolean }

/** `target` is the folder that the workflow checks. There is no workflow when there is neither one already nor a `source`. */
export type Initialised = {
  files: InitFile[]
  problems: Problem[]
  target: string
  source?: Source
  hasWorkflow: boolean
  /** New baselines have no place but inside a plugin. */
  shipsBaselines: boolean
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`
const isThere = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined
const lacksStore = ({ mod }: ModStories): boolean => !hasBaselines(mod) && findConfigFile(mod.root) === undefined

function writeNew(root: string, file: string, content: string): InitFile {
  const isNew = !isThere(file)
  if (isNew) writeWhole(root, file, content)
  return { file, isNew }
}

/** Found stories as their author would write them. One that leans on a test's set-up cannot stand alone. */
function writeStories({ mod: { root }, stories }: ModStories): InitFile[] {
  workFolder(root)
  const written = new Set(stories.flatMap(({ origin, file }) => (origin === 'written' && file ? file : [])))
  if (written.size > 0) return [...written].map(file => ({ file, isNew: false }))
  const file = join(root, 'stories', 'starter.stories.json')
  const starters: Story[] = stories
    .filter(({ origin, advice }) => origin === 'found' && !advice)
    .map(story => writtenForm(story, file))
  if (starters.length === 0) return []
  return [writeNew(root, file, json({ $schema: schemaReference('story', root, file), stories: starters }))]
}

/** New baselines go beside the plugins, where none of their users gets them, unless the repository is itself one. */
function writeConfig(repository: string, listed: ModStories[]): InitFile[] {
  if (!listed.some(lacksStore) || isPlugin(repository)) return []
  const file = join(repository, CONFIG_FILE)
  const $schema = schemaReference('config', repository, file)
  return [writeNew(repository, file, json({ $schema, version: CONFIG_VERSION, snapshots: { dir: 'snapshots' } }))]
}

/** The marketplace at or above `folder` that lists these mods, so that its other mods are checked too. */
function marketplaceWith(mods: string[], folder: string, repository: string): string | undefined {
  const listed = isFile(marketplaceOf(folder)) ? findMods(folder) : []
  if (mods.every(mod => listed.includes(mod))) return folder
  return folder === repository ? undefined : marketplaceWith(mods, dirname(folder), repository)
}

/** Writes starter stories for each mod that has none, a config and a workflow. It never overwrites a file. */
export async function init(path: string, from: string | undefined): Promise<Initialised> {
  const mods = findMods(path)
  const enclosing = enclosingPlugin(resolve(path))
  const named = enclosing && mods.includes(enclosing) ? enclosing : resolve(path)
  const repository = repositoryOf(named) ?? named
  const target = marketplaceWith(mods, named, repository) ?? named
  const source = from === undefined ? ownSource(PACKAGE_FOLDER) : readSource(from, repository)

  const results = await storiesOfMods(mods)
  const listed = results.filter((result): result is ModStories => !(result instanceof Problem))
  const files = [...listed.flatMap(writeStories), ...writeConfig(repository, listed)]
  const file = join(repository, '.github', 'workflows', 'modstage.yml')
  const isKept = isThere(file)
  if (isKept) files.push({ file, isNew: false })
  else if (source) files.push(writeNew(repository, file, workflow(portablePath(repository, target), source)))
  return {
    files,
    problems: results.filter(result => result instanceof Problem),
    target,
    source: isKept ? undefined : source,
    hasWorkflow: isKept || source !== undefined,
    shipsBaselines: listed.some(lacksStore),
  }
}
