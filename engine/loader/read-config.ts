import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import * as v from 'valibot'
import { Problem } from '../protocol/problem.ts'
import { explain } from '../schema/explain.ts'
import { flag, name, optionalFields, text } from '../schema/parts.ts'
import { locateInJson, parseLenientJson, readUserText } from './lenient-json.ts'
import { isFile } from './read-text.ts'

export const CONFIG_FILE = 'modstage.config.json'
export const CONFIG_VERSION = 1

const relativePath = v.pipe(
  name,
  v.check(
    path => !isAbsolute(path) && !/^[a-z]:/i.test(path),
    'must be a path from this file, the same on any machine',
  ),
)

export const configSchema = optionalFields({
  $schema: text,
  version: v.literal(CONFIG_VERSION, `must be ${CONFIG_VERSION}`),
  snapshots: optionalFields({
    dir: v.pipe(relativePath, v.description('Where baselines go, from this file. Each mod gets a folder in it')),
    pictures: v.pipe(flag, v.description('false keeps only the text baselines')),
  }),
})

/** `snapshotsDir` is absolute. */
export type Config = { file?: string; snapshotsDir?: string; keepsPictures: boolean }

/** The nearest config file at or above `folder`. The search ends at a repository's root, which is all that CI has. */
export function findConfigFile(folder: string): string | undefined {
  const file = join(folder, CONFIG_FILE)
  if (isFile(file)) return file
  return dirname(folder) === folder || existsSync(join(folder, '.git')) ? undefined : findConfigFile(dirname(folder))
}

export function readConfig(folder: string): Config {
  const file = findConfigFile(resolve(folder))
  if (file === undefined) return { keepsPictures: true }
  const source = readUserText(file, 'config file', 1)
  const example = 'It must hold an object, such as { "snapshots": { "dir": "../snapshots" } }.'
  const data = parseLenientJson(source, file, 'config file', example)
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(CONFIG_VERSION)) }), data)) {
    throw new Problem(`The config is in format version ${data.version}; this modstage reads ${CONFIG_VERSION}.`, {
      place: { file },
      fix: 'Update modstage.',
    })
  }
  const { issues, output } = v.safeParse(configSchema, data)
  if (issues) throw explain(issues[0], 'The config', path => locateInJson(source, file, path), 'snapshots')
  const { dir, pictures = true } = output.snapshots ?? {}
  return { file, snapshotsDir: dir && resolve(dirname(file), dir.replaceAll('\\', '/')), keepsPictures: pictures }
}
