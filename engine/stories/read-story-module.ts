import type { Host } from '../host/host-contract.ts'
import type { Bundle } from '../loader/loaded-mod.ts'
import { placeFinder } from '../loader/read-text.ts'
import { readSource } from '../loader/source-file.ts'
import { keyOf, nameOf, type Node, propertyOf, unwrap, walk } from '../loader/syntax.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import type { LoadedStory } from '../protocol/story.ts'
import { checkStories, type FieldPath } from './check-story.ts'

/** Follows a field's path through the literals and constants of the source, as far as it is written out there. */
export function locateInSource(file: string, exported: string, path: FieldPath): SourcePlace {
  const { program, text } = readSource(file)
  const values = new Map<string | undefined, Node>()
  walk(program, node => {
    if (node.type === 'ExportDefaultDeclaration') values.set('default', node.declaration)
    if (node.type === 'VariableDeclarator' && node.init) values.set(nameOf(node.id), node.init)
  })
  const literalOf = (wrapped: Node | undefined): Node | undefined => {
    const node = wrapped && unwrap(wrapped)
    const inner =
      node?.type === 'Identifier' ? values.get(node.name) : node?.type === 'CallExpression' ? node.arguments[0] : node
    return inner && unwrap(inner)
  }
  let value = values.get(exported)
  let found = value
  for (const part of path) {
    const holder = literalOf(value)
    const isList = holder?.type === 'ArrayExpression'
    value = isList ? (holder.elements[Number(part)] ?? undefined) : propertyOf(holder, String(part))
    const property =
      holder?.type === 'ObjectExpression' ? holder.properties.find(each => keyOf(each) === part) : undefined
    found = property ?? value ?? found
  }
  return found ? placeFinder(file, text)(found.start) : { file }
}

/** The stories in the first of these exports that the module has, or undefined when it has none of them. */
export async function readStoryModule(
  host: Host,
  bundle: Bundle,
  { file, names }: { file: string; names: string[] },
): Promise<LoadedStory[] | undefined> {
  const exports = await host.readExports(bundle, names)
  const name = names.find(candidate => exports[candidate] !== undefined)
  return name === undefined ? undefined : checkStories(exports[name], file, path => locateInSource(file, name, path))
}
