import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { isFields, type Fields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import { anything, boolean, filledString, rule, string } from '../catalog/value-rules.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { fieldChecker, object, strings, type FieldChecker } from './check-fields.ts'
import { checkUserConfig } from './check-user-config.ts'
import { attempt, type Finding } from './findings.ts'
import { readJson } from './read-json.ts'
import { isFile } from './read-text.ts'

export const manifestOf = (root: string): string => join(root, '.claude-plugin', 'plugin.json')

const url = rule('a URL', value => typeof value === 'string' && URL.canParse(value))

/** Fields that name files or folders of the plugin, alone or in a list. */
const PATH_FIELDS = [
  'types',
  'hooks',
  'commands',
  'agents',
  'skills',
  'outputStyles',
  'workflows',
  'mcpServers',
  'lspServers',
]
/** Fields that are of no concern to a mod, and so are not looked into. */
const OTHER_FIELDS =
  '$schema icon experimental channels binaries documentationUrl supportUrl privacyPolicyUrl termsOfServiceUrl'

const FIELD_RULES = {
  ...Object.fromEntries([...PATH_FIELDS, ...OTHER_FIELDS.split(' ')].map(name => [name, anything])),
  name: filledString,
  version: string,
  defaultEnabled: boolean,
  dependencies: rule(
    'a list of plugin names',
    value => Array.isArray(value) && value.every(item => typeof item === 'string' || isFields(item)),
  ),
  settings: object,
  userConfig: object,
  types: string,
}

/** A mistake in one of these is an error, but the mod loads. */
const LISTING_RULES = {
  displayName: string,
  description: string,
  author: object,
  homepage: url,
  repository: string,
  license: string,
  keywords: strings,
}
/** Claude Code passes over one of these that is malformed. */
const IGNORABLE_RULES = { engines: object, metadata: object, network: object }
const KNOWN_FIELDS = Object.keys({ ...FIELD_RULES, ...LISTING_RULES, ...IGNORABLE_RULES })

const MISPLACED: [fields: string[], fix: string][] = [
  [['category', 'tags', 'source', 'strict', 'id'], 'Move it to the entry in marketplace.json.'],
  [['themes', 'monitors'], 'Move it under "experimental".'],
]

const RESERVED_NAME =
  /^(?:claude|anthropics?)(?:-|$)|^cc-plugin-|official-(?:claude|anthropic)|(?:claude|anthropic)-official/i
const VERSION_RANGE =
  /^(?:\s*(?:\|\||-|(?:[<>]=?|[=~^])?\s*v?(?:\d+|[x*])(?:\.(?:\d+|[x*])){0,2}(?:[-+][\w.+-]+)?)(?![\w.]))+\s*$/i

function checkName(name: unknown, { report }: FieldChecker): void {
  const kebab = 'Use lower-case letters, digits and hyphens, as in "my-mod".'
  if (name === undefined) return report('fatal', ['name'], 'is missing', 'Add one, such as "name": "my-mod".')
  if (typeof name !== 'string' || name === '') return
  if (/\s/.test(name)) return report('fatal', ['name'], 'has a space in it', kebab)
  if (name === 'engine') report('unloadable', ['name'], "is the engine's own", 'Choose another.')
  if (/(?:^|-)(?:claude|anthropics?)(?:-|$)|^cc-plugin-/i.test(name))
    report(
      RESERVED_NAME.test(name) ? 'error' : 'warning',
      ['name'],
      "reads as one of Anthropic's own",
      'Name the mod for what it does.',
    )
  if (!/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) report('warning', ['name'], 'is not kebab-case', kebab)
}

function checkPaths(manifest: Fields, root: string, { report }: FieldChecker): void {
  for (const field of PATH_FIELDS) {
    for (const path of [manifest[field]].flat()) {
      if (typeof path !== 'string' || /^https?:/.test(path)) continue
      if (!/^\.(\/|$)/.test(path) || path.split(/[/\\]/).includes('..')) {
        report(
          'fatal',
          [field],
          `must be a path inside the mod that starts with "./", not "${path}"`,
          'Correct the path.',
        )
      } else if (!existsSync(resolve(root, path))) {
        report('error', [field], `names "${path}", which is not there`, 'Correct the path, or create it.')
      }
    }
  }
}

function checkManifest(manifest: Fields, root: string, checker: FieldChecker): void {
  const { report, check } = checker
  checkName(manifest.name, checker)
  check('fatal', [], manifest, FIELD_RULES)
  check('error', [], manifest, LISTING_RULES)
  check('warning', [], manifest, IGNORABLE_RULES)
  checkPaths(manifest, root, checker)
  const { author, engines, userConfig, hooks } = manifest
  if (isFields(author))
    check('error', ['author'], { name: '', ...author }, { name: filledString, email: string, url: string })
  const range = rule(
    'a range of versions such as ">=2.1.0"',
    value => typeof value === 'string' && VERSION_RANGE.test(value),
  )
  if (isFields(engines)) check('error', ['engines'], engines, { 'claude-code': range })
  if (isFields(userConfig)) checkUserConfig(userConfig, checker)
  if (isFields(hooks) && 'modules' in hooks)
    report('warning', ['hooks'], 'cannot name a module', 'Name it in hooks/hooks.json.')

  for (const field of Object.keys(manifest).filter(name => !KNOWN_FIELDS.includes(name))) {
    const fix = MISPLACED.find(([fields]) => fields.includes(field))?.[1] ?? didYouMean(field, KNOWN_FIELDS)
    report('warning', [field], 'is no field of plugin.json', fix ?? 'Take it out.')
  }
  for (const field of ['version', 'description', 'author'].filter(name => manifest[name] === undefined)) {
    report('warning', [field], 'is missing', 'Add it: people see it when they install the mod.')
  }
}

/** A plugin's manifest, empty when it has none that can be read. Claude Code loads a folder with none, by its name. */
export function readManifest(root: string): { manifest: Fields; findings: Finding[] } {
  const file = manifestOf(root)
  const findings: Finding[] = []
  if (!isFile(file)) {
    const fix = 'Create it, with at least { "name": "my-mod" }.'
    const problem = new Problem('The mod has no .claude-plugin/plugin.json.', { place: { file }, fix })
    return { manifest: {}, findings: [{ severity: 'error', path: 'directory', problem }] }
  }
  const json = attempt(findings, 'fatal', 'json', () => readJson(file, { allowsBom: true }))
  if (!json) return { manifest: {}, findings }
  const checker = fieldChecker(json, findings)
  if (isFields(json.value)) checkManifest(json.value, root, checker)
  else checker.report('fatal', [], 'must hold a JSON object', 'Write { "name": "my-mod" }.')
  return { manifest: isFields(json.value) ? json.value : {}, findings }
}

export const pluginName = (root: string, manifest: Fields): string =>
  typeof manifest.name === 'string' ? manifest.name : basename(root)
