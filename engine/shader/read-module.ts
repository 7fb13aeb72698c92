import type { Node, NodeOf } from '../loader/syntax.ts'
import type { ShaderProgram } from '../protocol/shader.ts'
import { createReader } from './create-reader.ts'
import { createLibrary, type Library } from './library.ts'
import { LIMITS } from './limits.ts'
import { readPass, type DeclaredPass, type Pass } from './passes.ts'
import { scopeIn, type Reader } from './reader.ts'
import { declare } from './references.ts'
import { refuse } from './refusal.ts'
import { executeAll } from './statements.ts'
import type { Scope } from './value.ts'

/** A shader file as terms. `at` is the offset of its `shader` call. */
export type Module = Pick<ShaderProgram, 'fps' | 'values'> & { at: number; passes: Pass[] }

const LIBRARY = 'claude-code/shader'
const TYPE_NAMES = new Set(['Box', 'Buffer', 'Pass', 'Pixel', 'Pointer', 'Scene', 'Spot'])

function importNames(reader: Reader, library: Library, node: NodeOf<'ImportDeclaration'>, scope: Scope): void {
  for (const specifier of node.specifiers) {
    if (specifier.type !== 'ImportSpecifier')
      refuse(`${LIBRARY} can only be imported from by name.`, 'Write import { picture, shader } from it.', node.start)
    const name = specifier.imported.type === 'Identifier' ? specifier.imported.name : specifier.imported.value
    if (node.importKind === 'type' || specifier.importKind === 'type' || TYPE_NAMES.has(name)) continue
    if (!library.exports.has(name))
      refuse(`${LIBRARY} does not export ${name}.`, 'Write it in this file, from what there is.', node.start)
    declare(reader, specifier.local, library.exports.get(name), scope, 'an import')
  }
}

/** The statement without its `export`. The default export becomes a const with the name `default`. */
function unexported(node: Node): Node[] {
  if (node.type === 'ImportDeclaration') return []
  if (node.type === 'ExportNamedDeclaration') return node.declaration ? [node.declaration] : []
  if (node.type !== 'ExportDefaultDeclaration') return [node]
  const declarations = [{ id: { type: 'Identifier', name: 'default' }, init: node.declaration }]
  return [{ type: 'VariableDeclaration', kind: 'const', start: node.start, declarations } as Node]
}

function checkList(passes: DeclaredPass[], at: number): void {
  if (new Set(passes).size < passes.length)
    refuse('A pass is in the list twice.', 'Give a buffer a repeat instead.', at)
  if (passes.length > LIMITS.passes) refuse(`The shader has over ${LIMITS.passes} passes.`, 'Merge some.', at)
  const pictures = passes.filter(({ kind }) => kind === 'picture').length
  if (pictures !== 1) refuse(`The shader lists ${pictures} pictures.`, 'List exactly one.', at)
}

/** Reads the top level in order, and then the functions of each pass that the shader lists. Nothing is run. */
export function readModule({ body }: NodeOf<'Program'>): Module {
  const reader = createReader()
  let isReadingPasses = false
  const library = createLibrary(reader, () => isReadingPasses)
  const scope = scopeIn()
  for (const node of body) {
    if ('source' in node && node.source && node.source.value !== LIBRARY)
      refuse(`A shader can import from ${LIBRARY} only.`, 'Copy what it needs into this file.', node.start)
    if (node.type === 'ImportDeclaration') importNames(reader, library, node, scope)
  }
  executeAll(reader, body.flatMap(unexported), scope, { return: () => {} })

  const shader = library.shaders.get(scope.names.get('default')?.cell.value)
  if (!shader) {
    const last = body.find(({ type }) => type === 'ExportDefaultDeclaration') ?? body.at(-1)
    return refuse('The file does not export a shader.', 'End it with export default shader({ passes }).', last?.start)
  }
  checkList(shader.passes, shader.at)
  isReadingPasses = true
  return { ...shader, values: library.values, passes: shader.passes.map(pass => readPass(reader, pass)) }
}
