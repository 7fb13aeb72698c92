import type { Host } from '../host/host-contract.ts'
import type { Bundle } from '../loader/loaded-mod.ts'
import { placeFinder } from '../loader/read-text.ts'
import { readSource } from '../loader/source-file.ts'
import { keyOf, nameOf, type Node, propertyOf, unwrap, walk } from '../loader/syntax.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import type { LoadedStory } from '../protocol/story.ts'
import { isFields } from '../protocol/fields.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import type { FieldPath } from '../schema/explain.ts'
import { checkStories } from './check-story.ts'
import { refuseRepeatedSourceKeys } from './repeated-keys.ts'
import { STORY_FIELDS } from './story-schema.ts'

const EXPORTS = ['default', 'stories']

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

/** It has a story's field, or nothing but misspelt ones. */
function resemblesStory(value: unknown): boolean {
  if (!isFields(value)) return false
  const fields = Object.keys(value)
  return fields.some(field => STORY_FIELDS.includes(field)) || fields.every(field => didYouMean(field, STORY_FIELDS))
}

/** A hooks module's stories. A news reader may export `stories` for ends of its own, and then there are none. */
export async function readHookStories(host: Host, bundle: Bundle, file: string): Promise<LoadedStory[]> {
  const { stories } = await host.readExports(bundle, ['stories'])
  if (![stories].flat().some(resemblesStory)) return []
  refuseRepeatedSourceKeys(file, 'stories')
  return checkStories(stories, file, path => locateInSource(file, 'stories', path))
}

/** A story file's stories, or undefined when it exports none. */
export async function readStoryModule(host: Host, bundle: Bundle, file: string): Promise<LoadedStory[] | undefined> {
  const exports = await host.readExports(bundle, EXPORTS)
  const name = EXPORTS.find(candidate => exports[candidate] !== undefined)
  if (name === undefined) return undefined
  refuseRepeatedSourceKeys(file)
  return checkStories(exports[name], file, path => locateInSource(file, name, path))
}
