import type { Fields } from '../../protocol/fields.ts'
import type { Press, Tree } from '../../protocol/tree.ts'
import type { ControlEvent } from '../drawing/controls.ts'
import type { Site } from '../drawing/site.ts'
import type { Engine } from '../engine.ts'
import { HooksError } from '../hooks-error.ts'
import { copyData, pick } from '../realm/plain-data.ts'
import { elementsOf, propsOf } from './find.ts'

export type Act = 'press' | 'input' | 'select'

const ACTS: Record<Act, { element(target: Fields): Tree['type']; fields(target: Fields): Fields }> = {
  press: { element: ({ link }) => (link ? 'Markdown' : 'Button'), fields: target => pick(target, 'link') },
  input: { element: () => 'Input', fields: ({ kind = 'submit', text }) => ({ kind, value: text }) },
  select: { element: () => 'Select', fields: ({ value }) => ({ value }) },
}

const pressOf = (node: Tree): Press | undefined => ('press' in node ? node.press : undefined)

/** A site's own tree and its Clients', each with the address that its controls' events carry. */
function treesOf({ request, drawn, clients }: Site): { tree: Tree; address: Fields }[] {
  const address = pick(request, 'component requestId surface')
  const inner = [...clients.values()].flatMap(({ tree, key }) =>
    tree ? { tree, address: { ...address, requestId: `${request.requestId}\0client\0${key}` } } : [],
  )
  return [{ tree: drawn.tree, address }, ...inner]
}

/** A person's act on the one control of these sites that the target names. */
export async function actOn(engine: Engine, act: Act, sites: Site[], target: Fields): Promise<unknown> {
  const { plugin, key } = target
  const type = ACTS[act].element(target)
  if (typeof plugin !== 'string' || typeof key !== 'string')
    throw new TypeError(`${act} takes the plugin and key of a ${type}`)
  const controls = sites
    .flatMap(treesOf)
    .flatMap(({ tree, address }) =>
      elementsOf(tree, node => node.type === type && pressOf(node)?.plugin === plugin).map(node => ({ address, node })),
    )
  const found = controls.filter(({ node }) => propsOf(node).key === key)
  if (found.length === 0) {
    const keys = [...new Set(controls.map(({ node }) => JSON.stringify(propsOf(node).key)))].slice(0, 20).join(', ')
    throw new HooksError(`${act}: no ${type} of ${plugin} keyed "${key}" is drawn${keys && ` (it drew ${keys})`}`)
  }
  if (found.length > 1) {
    const fix = 'name its requestId or surface, or give each a key of its own'
    throw new HooksError(`${act}: ${found.length} of ${plugin}'s ${type}s are keyed "${key}"; ${fix}`)
  }
  const { address, node } = found[0]!
  if (node.type === 'Select' && !node.props.options.some(({ value }) => value === target.value)) return undefined
  const input = {
    plugin,
    element: key,
    ...address,
    ...ACTS[act].fields(target),
  }
  return engine.drawings.controls.operate(`ui.${act}` satisfies ControlEvent, copyData(input) as Fields, pressOf(node)!)
}
