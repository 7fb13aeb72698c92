import { CORE_NOUNS, EVENTS, nounOf, eventRow } from '../../catalog/events.ts'
import { isEventName, isPattern } from '../../catalog/patterns.ts'
import { MODELLED_VERSION } from '../../protocol/surface.ts'
import { didYouMean } from '../../wording/did-you-mean.ts'
import { bindingsOf } from '../bindings.ts'
import type { SourceFile } from '../source-file.ts'
import { isFunction, nameOf, stringOf, unwrap, type Node } from '../syntax.ts'
import { findFunction, parametersOf, usesOfParameter } from './find-function.ts'
import { followDollar } from './follow-dollar.ts'
import { followNext } from './follow-next.ts'
import { callOf, hasSpread, memberOf, refusal, type Call, type Located, type ScanState } from './scan-state.ts'

const AT_THE_TOP = "Write the function in place, or declare it at the top of one of the mod's files."

/** Expressions that hand a value on without keeping it. */
const PASSES_ON = ['AwaitExpression', 'LogicalExpression', 'ConditionalExpression', 'SequenceExpression']

/** Whether a value goes nowhere, or is only what `owner`, the function that holds `on`, returns. */
function isDropped(node: Node, owner: Located): boolean {
  const { contextOf, parentOf } = bindingsOf(owner.source)
  const { parent } = contextOf(node)
  if (PASSES_ON.includes(parent.type)) return isDropped(parent, owner)
  if (parent.type === 'ExpressionStatement' || (parent.type === 'UnaryExpression' && parent.operator === 'void'))
    return true
  const functionAround = (inner: Node | undefined): Node | undefined =>
    !inner || isFunction(inner) ? inner : functionAround(parentOf(inner))
  return (parent.type === 'ReturnStatement' || isFunction(parent)) && functionAround(parent) === owner.node
}

function checkDropped(node: Node, owner: Located): void {
  if (isDropped(node, owner)) return
  const fix = 'Make it a statement of its own, in braces if need be. A handler goes right on it: on(…).catch(…).'
  throw refusal(owner.source, node, 'What on(…) returns is kept, or returned from an inner function.', fix)
}

function readPattern(call: Call, source: SourceFile): string {
  const [first = call] = call.arguments
  const pattern = stringOf(first)
  if (pattern === undefined) {
    throw refusal(
      source,
      first,
      'The event given to on(…) must be a string literal.',
      'Write one on(…) for each event.',
    )
  }
  const named = pattern.replace(/^!/, '')
  // A plugin may add a noun, and a newer build a classic event, so only the other names are known to be wrong.
  const isOpen = !isEventName(named) || nounOf(named) === 'classic' || !CORE_NOUNS.has(nounOf(named))
  if (isPattern(pattern) && (isOpen || EVENTS.has(named))) return pattern
  const fix = didYouMean(named, [...EVENTS.keys()]) ?? 'Name an event, or a glob such as "tool.*".'
  throw refusal(source, first, `"${pattern}" is no event of Claude Code ${MODELLED_VERSION}.`, fix)
}

function readHook(
  node: Node,
  pattern: string,
  source: SourceFile,
  state: ScanState,
): { hook: Located; usesNext: boolean } {
  const hook = findFunction(node, source, state.graph)
  if (!hook) throw refusal(source, node, `The hook on "${pattern}" is not a function that can be read.`, AT_THE_TOP)
  const isStream = hook.node.async && hook.node.generator
  if (eventRow(pattern).chunkTag !== undefined && !isStream) {
    throw refusal(
      source,
      node,
      `"${pattern}" streams, so its hook must be an async generator.`,
      'Write async function* ($, e, next) { … }.',
    )
  }
  if (
    isStream &&
    !(eventRow(pattern).chunkTag !== undefined) &&
    (CORE_NOUNS.has(nounOf(pattern)) || !isEventName(pattern))
  ) {
    throw refusal(
      source,
      node,
      `"${pattern}" does not stream, so its hook cannot be a generator.`,
      'Write ($, e, next) => result.',
    )
  }
  followDollar(hook, 0, state)
  return { hook, usesNext: followNext(hook, state) }
}

/** The `.catch(handler)` that follows a registration. */
function readCatch(call: Call, pattern: string, source: SourceFile): Call | undefined {
  const { contextOf } = bindingsOf(source)
  const member = memberOf(contextOf(call))
  if (!member) return undefined
  const caught = member.name === 'catch' ? callOf(contextOf(member.node)) : undefined
  if (caught?.arguments.length !== 1) {
    throw refusal(
      source,
      member.node,
      'on(…) takes one .catch(handler), and nothing else.',
      'Write on(…).catch(($, e, next) => …).',
    )
  }
  if (pattern === 'engine.create') throw refusal(source, caught, 'An engine.create hook takes no .catch.', 'Remove it.')
  return caught
}

function register(call: Call, owner: Located, state: ScanState): void {
  const { source } = owner
  const { length } = call.arguments
  if (length < 2 || length > 3 || hasSpread(call)) {
    throw refusal(
      source,
      call,
      'on(…) takes an event, an optional matcher and a hook.',
      'Write those out, with no spread.',
    )
  }
  const pattern = readPattern(call, source)
  const matcher = length === 3 ? call.arguments[1] : undefined
  const first = state.registrations.find(
    other => other.pattern === pattern && (!isEventName(pattern) || (!other.matcher && !matcher)),
  )
  if (first) {
    const { line } = first.source.placeOf(first.node)
    const how = isEventName(pattern) ? ' without a matcher' : ''
    throw refusal(
      source,
      call,
      `on("${pattern}") is registered twice${how}; the first is on line ${line}.`,
      'Do both things in one hook.',
    )
  }
  const caught = readCatch(call, pattern, source)
  checkDropped(caught ?? call, owner)
  const hook = readHook(call.arguments.at(-1)!, pattern, source, state)
  if (caught) readHook(caught.arguments[0]!, pattern, source, state)
  state.registrations.push({ pattern, source, node: call, matcher, hasCatch: caught !== undefined, ...hook })
}

/** Lists the hooks registered with the `on` that a function receives, there and wherever it hands it on. */
export function followOn(owner: Located, index: number, state: ScanState): void {
  const { source } = owner
  const uses = usesOfParameter(owner, index, 'on')
  const parameter = parametersOf(owner)[index]
  if (!parameter || state.followed.has(parameter)) return
  state.followed.add(parameter)

  for (const use of uses) {
    const context = bindingsOf(source).contextOf(use)
    const { whole, parent } = context
    const call = callOf(context)
    if (call) {
      register(call, owner, state)
      continue
    }
    if (parent.type !== 'CallExpression' || parent.callee === whole) {
      throw refusal(source, use, 'on is used as a value.', "Call it, or pass it to one of the mod's own functions.")
    }
    const callee =
      unwrap(parent.callee).type === 'Identifier' ? findFunction(parent.callee, source, state.graph) : undefined
    if (!callee) {
      const message = `on is passed to "${nameOf(parent.callee) ?? 'a function'}", which is not declared at the top of one of the mod's files.`
      throw refusal(source, parent, message, 'Declare it there, and call it by its own name.')
    }
    if (hasSpread(parent))
      throw refusal(source, parent, 'on is passed beside a spread argument.', 'Write the arguments out.')
    checkDropped(parent, owner)
    followOn(callee, (parent.arguments as Node[]).indexOf(whole), state)
  }
}
