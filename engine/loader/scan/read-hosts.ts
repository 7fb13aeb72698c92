import { LIMITS } from '../../protocol/limits.ts'
import { bindingsOf } from '../bindings.ts'
import type { SourceFile } from '../source-file.ts'
import { keyOf, propertyOf, stringOf, unwrap, type Node } from '../syntax.ts'
import type { DollarCall } from './scan-state.ts'

/** A string literal, or a const of the same file that holds one. */
export const constantString = (node: Node | null | undefined, source: SourceFile): string | undefined =>
  node ? stringOf(bindingsOf(source).constantOf(node)?.value ?? node) : undefined

/** Whether every key of an object is written in place. */
export function isWrittenOut(wrapped: Node | undefined): boolean {
  const node = wrapped && unwrap(wrapped)
  return node?.type === 'ObjectExpression' && node.properties.every(part => keyOf(part) !== undefined)
}

/** As much of the start of a URL as the source spells. */
function spelledStart(wrapped: Node, source: SourceFile): { text: string; isWhole: boolean } {
  const node = bindingsOf(source).constantOf(wrapped)?.value ?? unwrap(wrapped)
  if (node.type !== 'TemplateLiteral') return { text: stringOf(node) ?? '', isWhole: stringOf(node) !== undefined }
  let text = ''
  for (const [index, { value, tail }] of node.quasis.entries()) {
    const hole = tail ? '' : constantString(node.expressions[index], source)
    text += value.cooked ?? ''
    if (hole === undefined) return { text, isWhole: false }
    text += hole
  }
  return { text, isWhole: true }
}

function hostOf(url: Node | undefined, source: SourceFile): string | undefined {
  const { text, isWhole } = url ? spelledStart(url, source) : { text: '', isWhole: false }
  const endsItsHost = isWhole || /^\w+:\/\/[^/?#]+[/?#]/.test(text)
  return endsItsHost && text.length <= LIMITS.href && /^https?:/i.test(text) && URL.canParse(text)
    ? new URL(text).host
    : undefined
}

/** The host that a call dials, and whether it may reach another. */
export function readHost({ name, node, source }: DollarCall): { named?: string; isUnread?: boolean } {
  const [first, options] = node.arguments
  if (name === 'audio.play') {
    const url = propertyOf(first, 'url')
    const named = hostOf(url, source)
    return { named, isUnread: !isWrittenOut(first) || (url !== undefined && named === undefined) }
  }
  if (name === 'ui.toast') {
    // Claude Code lists a computed line for the notification bar here too.
    const mayBeOnBar = options !== undefined && (!isWrittenOut(options) || propertyOf(options, 'place') !== undefined)
    return { isUnread: mayBeOnBar && stringOf(first) === undefined }
  }
  if (name !== 'http.fetch' && name !== 'http.stream') return {}
  const named = propertyOf(options, 'socketPath') ? undefined : hostOf(first, source)
  return { named, isUnread: named === undefined || (options !== undefined && !isWrittenOut(options)) }
}
