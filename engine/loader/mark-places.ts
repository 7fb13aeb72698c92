import { RolldownMagicString } from 'rolldown'
import { PLACES_SYMBOL } from '../protocol/elements.ts'
import type { LinkedFile } from './module-graph.ts'
import { linksOf } from './source-links.ts'

/**
 * Opens every bundle. Places are noted beside the nodes, so the tree stays as Claude Code would see it. The innermost
 * note wins: an element that a function component returns keeps the line that built it.
 */
export const PLACES_PRELUDE =
  `const __places = globalThis[Symbol.for('${PLACES_SYMBOL}')] ??= new WeakMap();` +
  `const __note = (node, place) => (Object(node) === node && !__places.has(node) && __places.set(node, place), node);`

/** A file's code as it is bundled: each element notes where it was written, and each `module` is a path in the mod. */
export function markPlaces({ source, modules }: LinkedFile): { code: string; map?: string } {
  const { elements } = linksOf(source)
  if (elements.length === 0 && modules.length === 0) return { code: source.text }

  const code = new RolldownMagicString(source.text)
  for (const { literal, path } of modules) {
    const isAttribute = literal.type === 'JSXExpressionContainer'
    code.overwrite(literal.start, literal.end, isAttribute ? `{${JSON.stringify(path)}}` : JSON.stringify(path))
  }
  for (const { node, needsBraces } of elements) {
    const { line, column } = source.placeOf(node)
    code.appendRight(node.start, `${needsBraces ? '{' : ''}__at(`)
    code.prependLeft(node.end, `,${line},${column})${needsBraces ? '}' : ''}`)
  }
  const file = JSON.stringify(source.file)
  code.append(`\nfunction __at(node, line, column) { return __note(node, { file: ${file}, line, column }) }`)
  return { code: code.toString(), map: code.generateMap({ source: source.file, hires: 'boundary' }).toString() }
}
