import { bindingsOf } from '../bindings.ts'
import type { SourceFile } from '../source-file.ts'
import { keyOf, stringOf, unwrap, type Node, type NodeOf } from '../syntax.ts'

/** A matcher as far as the source spells it. `null` is a part that is only known when the mod runs. */
export type Matcher =
  | { is: string | number | boolean | null }
  | { regex: string; flags: string }
  | { anyOf: Matcher[] }
  | { has: Record<string, Matcher> }
  | null

/** A name for a literal at the top of the file, or for each literal of a `for…of` in turn. */
function readName(name: NodeOf<'Identifier'>, source: SourceFile): Matcher {
  const { declarationOf, constantOf } = bindingsOf(source)
  const declaration = declarationOf(name)
  const value = declaration?.scope === source.program ? constantOf(name)?.value : undefined
  const isEarlierName =
    value?.type === 'Identifier' && (declarationOf(value)?.id.start ?? Infinity) < declaration!.id.start
  if (value && (isEarlierName || value.type === 'Literal' || stringOf(value) !== undefined))
    return readMatcher(value, source)
  const list =
    declaration?.isConst && declaration.scope.type === 'ForOfStatement' ? unwrap(declaration.scope.right) : undefined
  const isLiterals = list?.type === 'ArrayExpression' && list.elements.every(item => item?.type === 'Literal')
  return isLiterals ? readMatcher(list, source) : null
}

export function readMatcher(wrapped: Node, source: SourceFile): Matcher {
  const node = unwrap(wrapped)
  const text = stringOf(node)
  if (text !== undefined) return { is: text }
  if (node.type === 'Identifier') return readName(node, source)
  if (node.type === 'Literal') {
    if ('regex' in node) return { regex: node.regex.pattern, flags: node.regex.flags }
    return 'bigint' in node ? null : { is: node.value }
  }
  if (node.type === 'ArrayExpression') return { anyOf: node.elements.map(item => item && readMatcher(item, source)) }
  if (node.type !== 'ObjectExpression') return null
  const entries = node.properties.map(part => [
    keyOf(part),
    part.type === 'Property' && readMatcher(part.value, source),
  ])
  return entries.some(([key]) => key === undefined) ? null : { has: Object.fromEntries(entries) }
}

export const fieldOf = (matcher: Matcher, key: string): Matcher | undefined =>
  matcher && 'has' in matcher ? (Object.hasOwn(matcher.has, key) ? matcher.has[key] : undefined) : null

/** Whether the part could match this string. One that is left out or unknown could. */
export function mayMatch(matcher: Matcher | undefined, text: string): boolean {
  if (!matcher || 'regex' in matcher) return true
  return 'anyOf' in matcher ? matcher.anyOf.some(part => mayMatch(part, text)) : 'is' in matcher && matcher.is === text
}

/** As in `{component=Pane|Spinner, props has {tool=Bash}}`. */
export function printMatcher(matcher: Matcher): string {
  if (!matcher) return '?'
  if ('is' in matcher) return /^[\w.*-]+$/.test(String(matcher.is)) ? String(matcher.is) : JSON.stringify(matcher.is)
  if ('regex' in matcher) return `/${JSON.stringify(matcher.regex)}/${matcher.flags}`
  if ('anyOf' in matcher) return matcher.anyOf.map(printMatcher).join('|')
  const fields = Object.entries(matcher.has).map(
    ([key, part]) => key + (part && 'has' in part ? ' has ' : '=') + printMatcher(part),
  )
  return `{${fields.join(', ')}}`
}
