import { RolldownMagicString } from 'rolldown'
import type { LinkedFile } from './module-graph.ts'
import { linksOf } from './source-links.ts'

/** A file's code as it is bundled: each element notes where it was written, and each `module` is a path in the mod. */
export function markPlaces({ source, modules }: LinkedFile): { code: string; map?: string } {
  const { elements } = linksOf(source)
  if (elements.length === 0 && modules.length === 0) return { code: source.text }

  const file = JSON.stringify(source.file)
  const code = new RolldownMagicString(source.text)
  for (const { literal, path } of modules) {
    const isAttribute = literal.type === 'JSXExpressionContainer'
    code.overwrite(literal.start, literal.end, isAttribute ? `{${JSON.stringify(path)}}` : JSON.stringify(path))
  }
  for (const { node, needsBraces } of elements) {
    const { line, column } = source.placeOf(node)
    code.appendRight(node.start, `${needsBraces ? '{' : ''}__at(`)
    code.prependLeft(node.end, `,${file},${line},${column})${needsBraces ? '}' : ''}`)
  }
  return { code: code.toString(), map: code.generateMap({ source: source.file, hires: 'boundary' }).toString() }
}
