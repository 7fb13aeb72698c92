import { bindingsOf } from '../bindings.ts'
import { keyOf, nameOf, stringOf, type Node } from '../syntax.ts'
import { parametersOf, usesOfParameter } from './find-function.ts'
import { callOf, memberOf, refusal, type Located, type ScanState } from './scan-state.ts'

const TIERS = ['user', 'append', 'builtin', 'core']
const SPELL_IT = 'Call next by its own name, and write next.to(e, "core") in full.'

const takesTo = (pattern: Node): boolean =>
  pattern.type === 'ObjectPattern' && pattern.properties.some(part => (keyOf(part) ?? 'to') === 'to')

/** Whether `next.to` could be reached here without being spelt out. */
function hidesTo(whole: Node, parent: Node): boolean {
  if (parent.type === 'MemberExpression' && parent.object === whole) return parent.computed || nameOf(parent) === 'to'
  const isGiven =
    (parent.type === 'VariableDeclarator' && parent.init === whole) ||
    (parent.type === 'AssignmentExpression' && parent.right === whole)
  const target = !isGiven ? undefined : parent.type === 'VariableDeclarator' ? parent.id : parent.left
  return target !== undefined && (target.type === 'Identifier' || takesTo(target))
}

/** Lists the tiers that a hook's `next.to` names. Returns whether the hook uses `next` at all. */
export function followNext(hook: Located, state: ScanState): boolean {
  const { source } = hook
  const [, event, next] = parametersOf(hook)
  if (event?.type === 'AssignmentPattern')
    throw refusal(source, event, "A hook's parameter has a default.", 'Remove it.')
  if (next?.type === 'ObjectPattern') {
    if (takesTo(next)) throw refusal(source, next, 'next.to is destructured.', SPELL_IT)
    return true
  }
  const { contextOf } = bindingsOf(source)
  const uses = usesOfParameter(hook, 2, 'next')
  for (const use of uses) {
    const context = contextOf(use)
    const member = memberOf(context)
    const call = member?.name === 'to' ? callOf(contextOf(member.node)) : undefined
    if (!call) {
      if (hidesTo(context.whole, context.parent))
        throw refusal(source, use, 'next is renamed, or next.to is not plainly called.', SPELL_IT)
      continue
    }
    const tier = stringOf(call.arguments[1])
    if (tier === undefined || !TIERS.includes(tier)) {
      throw refusal(
        source,
        call,
        'next.to must name its tier with a string literal.',
        `Write one of ${TIERS.join(', ')}.`,
      )
    }
    state.nextTo.add(tier)
  }
  return uses.length > 0
}
