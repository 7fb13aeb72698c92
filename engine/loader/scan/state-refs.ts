import type { SourcePlace } from '../../protocol/problem.ts'
import { bindingsOf, type Declaration } from '../bindings.ts'
import { STATE_LIBRARY } from '../check-imports.ts'
import type { SourceFile } from '../source-file.ts'
import { keyOf, nameOf, propertyOf, stringOf, unwrap, type Node } from '../syntax.ts'
import { importOf } from './find-function.ts'
import { callOf, refusal, type Call, type ScanState } from './scan-state.ts'

export type StateRef = { plugin: string; key: string; place: SourcePlace }
export type StateUses = Record<'reads' | 'writes' | 'kept', StateRef[]>

/** Which of `atom`, `read` and the rest a call is. */
export function libraryFunctionOf(call: Call, source: SourceFile): string | undefined {
  const callee = unwrap(call.callee)
  const imported = callee.type === 'Identifier' ? importOf(callee, source) : undefined
  return imported?.from === 'claude-code' && STATE_LIBRARY.includes(imported.name) ? imported.name : undefined
}

function isStateCall(call: Node, source: SourceFile): boolean {
  if (call.type !== 'CallExpression') return false
  const callee = unwrap(call.callee)
  return (
    (callee.type === 'MemberExpression' && nameOf(callee.object) === 'state') ||
    libraryFunctionOf(call, source) !== undefined
  )
}

/** A const does not freeze its object, so a reference that goes anywhere but to a state call could have been changed. */
function checkUntouched(declaration: Declaration, source: SourceFile): void {
  const { contextOf, parentOf, references, declarationOf } = bindingsOf(source)
  const isSafe = (use: Node): boolean => {
    const { parent } = contextOf(use)
    if (parent.type === 'ArrayExpression') return isStateCall(contextOf(parent).parent, source)
    return parent.type === 'SpreadElement' || isStateCall(parent, source)
  }
  const { id, by } = declaration
  const isExported = parentOf(parentOf(by)!)?.type === 'ExportNamedDeclaration'
  const use = isExported ? id : references(id.name).find(one => declarationOf(one) === declaration && !isSafe(one))
  if (!use) return
  const message = `The state reference "${id.name}" is exported, or used outside a state call, so it could be changed.`
  throw refusal(
    source,
    use,
    message,
    `Use a copy, { ...${id.name} }, and declare the reference in each file that needs it.`,
  )
}

type Fields = Map<string, string | undefined>

/** An object literal's fields, through spreads of constants. One that is no string literal is `undefined`. */
function literalFields(wrapped: Node, source: SourceFile, seen: Set<Node>): Fields | undefined {
  const constant = bindingsOf(source).constantOf(wrapped)
  const node = constant?.value ?? unwrap(wrapped)
  if (seen.has(node)) return undefined
  if (node.type !== 'ObjectExpression') return undefined
  if (constant) checkUntouched(constant.declaration, source)

  const fields: Fields = new Map()
  for (const part of node.properties) {
    const key = keyOf(part)
    const more =
      part.type === 'SpreadElement' ? literalFields(part.argument, source, new Set([...seen, node])) : undefined
    if (more) for (const [name, value] of more) fields.set(name, value)
    else if (part.type === 'Property' && key !== undefined) fields.set(key, stringOf(part.value))
    else fields.clear()
  }
  return fields
}

function refsOf(wrapped: Node | null | undefined, source: SourceFile, seen = new Set<Node>()): StateRef[] | undefined {
  if (!wrapped || seen.has(wrapped)) return undefined
  const inner = (node: Node | null | undefined) => refsOf(node, source, new Set([...seen, wrapped]))
  const node = unwrap(wrapped)
  const constant = bindingsOf(source).constantOf(node)?.value
  if (constant && constant.type !== 'ObjectExpression') return inner(constant)

  if (node.type === 'CallExpression') {
    const library = libraryFunctionOf(node, source)
    const [first] = node.arguments
    if (library === 'atom' || library === 'memberOf') return inner(first)
    const list = library === 'derive' && first ? unwrap(first) : undefined
    const parts = list?.type === 'ArrayExpression' ? list.elements.map(inner) : [undefined]
    return parts.every(part => part !== undefined) ? parts.flat() : undefined
  }
  const fields = literalFields(node, source, new Set())
  const [plugin, key] = [fields?.get('plugin'), fields?.get('key')]
  const isOpenGate = plugin === 'engine' && key === 'gate' && fields?.get('id') === undefined
  return plugin === undefined || key === undefined || isOpenGate
    ? undefined
    : [{ plugin, key, place: source.placeOf(node) }]
}

function needRefs(what: string, call: Call, target: Node | undefined, source: SourceFile): StateRef[] {
  const refs = refsOf(target, source)
  if (refs) return refs
  const message = `${what} needs a state reference whose plugin and key are string literals in this file.`
  const fix =
    'Write { plugin: "name", key: "count" }, or an atom of it, in place or in a const here. Only id may be computed.'
  throw refusal(source, target ?? call, message, fix)
}

function libraryCalls(source: SourceFile): { name: string; call: Call }[] {
  const { references, contextOf } = bindingsOf(source)
  return source.program.body
    .flatMap(node => (node.type === 'ImportDeclaration' && node.source.value === 'claude-code' ? node.specifiers : []))
    .flatMap(({ local }) => references(local.name))
    .flatMap(reference => {
      const call = callOf(contextOf(reference))
      const name = call && libraryFunctionOf(call, source)
      return name ? [{ name, call }] : []
    })
}

/** The state that a module names. Every use of the library counts, whether or not a hook reaches it. */
export function readStateUses({ graph, calls }: ScanState): StateUses {
  const uses: StateUses = { reads: [], writes: [], kept: [] }
  function write(refs: StateRef[], options: Node | undefined, source: SourceFile): void {
    const lasts = propertyOf(options, 'lasts')
    if (lasts && stringOf(lasts) !== 'transcript') {
      throw refusal(
        source,
        lasts,
        'lasts must be the string literal "transcript".',
        'Write it in place, or leave it out.',
      )
    }
    uses.writes.push(...refs)
    if (lasts) uses.kept.push(...refs)
  }

  for (const { name, node, source, isByLibrary } of calls) {
    if ((name !== 'state.get' && name !== 'state.set') || isByLibrary) continue
    const refs = needRefs(`$.${name}`, node, node.arguments[0], source)
    if (name === 'state.get') uses.reads.push(...refs)
    else write(refs, node.arguments[2], source)
  }
  for (const { source } of graph.values()) {
    for (const { name, call } of libraryCalls(source)) {
      const refs = needRefs(name, call, name === 'read' || name === 'update' ? call.arguments[1] : call, source)
      uses.reads.push(...refs)
      if (name === 'update') write(refs, call.arguments[3], source)
    }
  }
  return uses
}
