import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { RolldownMagicString } from 'rolldown'
import { spelledFile } from './named-files.ts'
import { pathInMod } from './resolve-import.ts'
import type { SourceFile } from './source-file.ts'
import { linksOf } from './source-links.ts'
import { unwrap } from './syntax.ts'

/**
 * A file's code as it is bundled: each element notes where it was written, each file that it names is a path in the
 * mod, and `import.meta` is spelt out.
 */
export function markPlaces(source: SourceFile, root: string): { code: string; map?: string } {
  const { elements, fileUses, importMetas } = linksOf(source)
  if (elements.length + fileUses.length + importMetas.length === 0) return { code: source.text }

  const { file } = source
  const code = new RolldownMagicString(source.text)
  for (const use of fileUses) {
    const named = spelledFile(use, source)
    const literal = use.value && unwrap(use.value)
    if (named && literal) code.overwrite(literal.start, literal.end, JSON.stringify(pathInMod(root, named)))
  }
  for (const { start, end } of importMetas) {
    code.overwrite(start, end, `Object(${JSON.stringify({ url: pathToFileURL(file).href, dir: dirname(file), file })})`)
  }
  for (const { node, needsBraces } of elements) {
    const { line, column } = source.placeOf(node)
    code.appendRight(node.start, `${needsBraces ? '{' : ''}__at(`)
    code.prependLeft(node.end, `,${JSON.stringify(file)},${line},${column})${needsBraces ? '}' : ''}`)
  }
  return { code: code.toString(), map: code.generateMap({ source: file, hires: 'boundary' }).toString() }
}
