// A lint rule: each folder imports only from the rows below its own, types too. docs/architecture.md says what they hold.
import { dirname, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

const LAYERS = [
  ['app/cli'],
  ['app/web', 'app/server', 'app/api', 'app/check'],
  ['app/render', 'app/export', 'app/verify'],
  ['app/snapshots', 'app/audit', 'app/test', 'app/validate', 'app/import', 'app/init', 'app/record'],
  ['app/headless', 'app/output'],
  ['app/wire'],
  ['renderers'],
  ['engine/inline'],
  ['engine/stories'],
  ['engine/steps'],
  ['engine/session'],
  ['engine/world'],
  ['engine/host', 'engine/shader'],
  ['engine/loader', 'engine/guest', 'engine/transcript'],
  ['engine/validator', 'engine/sites', 'engine/schema'],
  ['engine/catalog'],
  ['engine/protocol', 'engine/wording'],
]

/** These run in a browser, where there is no mod and no Node, so they may import only some of what is below them. */
const ONLY = {
  'app/web': ['app/wire', 'renderers', 'engine/sites', 'engine/catalog', 'engine/protocol'],
  renderers: ['engine/catalog', 'engine/protocol'],
}

const root = fileURLToPath(new URL('..', import.meta.url))
const rowOf = folder => LAYERS.findIndex(row => row.includes(folder))

function folderOf(file) {
  const [top, inner] = relative(root, file).split(sep)
  if (top === 'renderers') return top
  return top === 'app' || top === 'engine' ? `${top}/${inner}` : undefined
}

function objection(from, to) {
  if (!from || !to || from === to) return undefined
  const unplaced = [from, to].find(folder => rowOf(folder) < 0)
  if (unplaced) return `${unplaced} has no row in scripts/lint-layers.mjs.`
  if (ONLY[from]?.includes(to) === false) return `${from} imports only ${ONLY[from].join(', ')}.`
  return rowOf(to) > rowOf(from) ? undefined : `${to} is not below ${from}. Move what they share into a lower row.`
}

function create(context) {
  function check({ source }) {
    if (!source?.value?.startsWith?.('.')) return
    const message = objection(folderOf(context.filename), folderOf(resolve(dirname(context.filename), source.value)))
    if (message) context.report({ node: source, message })
  }
  const nodes = [
    'ImportDeclaration',
    'ImportExpression',
    'ExportNamedDeclaration',
    'ExportAllDeclaration',
    'TSImportType',
  ]
  return Object.fromEntries(nodes.map(node => [node, check]))
}

export default { meta: { name: 'modstage' }, rules: { layers: { create } } }
