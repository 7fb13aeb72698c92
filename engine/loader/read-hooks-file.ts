import { dirname, extname, join, resolve } from 'node:path'
import { CLASSIC_EVENTS } from '../catalog/engine-events.ts'
import { string } from '../catalog/value-rules.ts'
import { isFields, type Fields } from '../protocol/fields.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { fieldChecker, object, strings } from './check-fields.ts'
import { attempt, type Finding } from './findings.ts'
import { readJson } from './read-json.ts'
import { isFile } from './read-text.ts'
import { isInside, leavesMod } from './resolve-import.ts'
import { LANGUAGES } from './languages.ts'

export type HooksFile = {
  file: string
  findings: Finding[]
  /** Whether it names a module, or is too broken to tell. */
  mayNameModule: boolean
  /** `path` is as the file spells it. */
  module?: { path: string; file: string }
}

export const hooksFileOf = (root: string): string => join(root, 'hooks', 'hooks.json')

function readHooksFile(file: string, root: string, isTaken: boolean): HooksFile {
  const findings: Finding[] = []
  const broken: HooksFile = { file, findings, mayNameModule: true }
  const json = attempt(findings, 'fatal', 'json', () => readJson(file, { allowsBom: false }))
  if (!json) return broken
  const { report, check } = fieldChecker(json, findings)
  const fields = isFields(json.value) ? json.value : {}
  check('fatal', [], fields, { modules: strings, hooks: object, description: string })
  if (findings.length > 0) return broken

  for (const event of Object.keys(fields.hooks ?? {}).filter(name => !CLASSIC_EVENTS.includes(name))) {
    report(
      'warning',
      ['hooks'],
      `names "${event}", which is no event`,
      didYouMean(event, CLASSIC_EVENTS) ?? 'Take it out.',
    )
  }
  const [path, second] = (fields.modules ?? []) as string[]
  if (path === undefined) {
    if (fields.hooks) return { file, findings, mayNameModule: false }
    report('fatal', [], 'has neither "modules" nor "hooks"', 'Write { "modules": ["./register.tsx"] }.')
    return broken
  }
  const module = { path, file: resolve(dirname(file), path) }
  const refuse = (reason: string, fix: string) => (report('fatal', ['modules'], reason, fix), broken)
  if (second !== undefined || isTaken)
    return refuse('names a second module, and a mod has one', 'Import it from the first.')
  if (leavesMod(root, module.file)) return refuse(`names "${path}", which is outside the mod`, 'Move it into the mod.')
  if (!isFile(module.file))
    return refuse(`names "${path}", which is no file`, 'Write its whole name, from this folder.')
  if (!(extname(path) in LANGUAGES))
    return refuse(`names "${path}", which is not code`, 'Name a .ts, .tsx or .js file.')
  return { ...broken, module }
}

/** `hooks/hooks.json`, and any others that the manifest names. */
export function readHooksFiles(root: string, manifest: Fields): HooksFile[] {
  const named = [manifest.hooks].flat().flatMap(path => (typeof path === 'string' ? [resolve(root, path)] : []))
  const read: HooksFile[] = []
  for (const file of new Set([hooksFileOf(root), ...named])) {
    if (isInside(root, file) && isFile(file))
      read.push(
        readHooksFile(
          file,
          root,
          read.some(({ module }) => module),
        ),
      )
  }
  return read
}
