import { CORE_NOUNS } from '../../catalog/events.ts'
import type { Problem } from '../../protocol/problem.ts'
import { bindingsOf } from '../bindings.ts'
import { isFunction, keyOf, unwrap, walk, type Node } from '../syntax.ts'
import { usesOfParameter } from './find-function.ts'
import { readCall } from './follow-dollar.ts'
import { callOf, refusal, type Located, type Registration, type ScanState } from './scan-state.ts'

/** What an `engine.create` hook does to `$`. */
export type Nouns = Record<'adds' | 'addsUnlessThere' | 'withholds' | 'replaces', string[]> & { streams?: string[] }

const FORM = 'Write: const beneath = await next(e); then, as the last statement, return { ...beneath, noun: { … } }.'

/** What a hook returns, if it returns in one place, at its end. */
function returnedBy({ node: hook }: Located): Node | undefined {
  if (hook.body?.type !== 'BlockStatement') return hook.body ? unwrap(hook.body) : undefined
  let [returns, innerEnd] = [0, 0]
  walk(hook.body, node => {
    if (isFunction(node)) innerEnd = Math.max(innerEnd, node.end)
    if (node.type === 'ReturnStatement' && node.start >= innerEnd) returns += 1
  })
  const last = hook.body.body.at(-1)
  return returns === 1 && last?.type === 'ReturnStatement' && last.argument ? unwrap(last.argument) : undefined
}

/** The nodes that stand for what lies beneath the hook, outside the calls made on it, and the nouns taken out of it. */
function readBeneath(hook: Located, state: ScanState): { nodes: Node[]; withholds: string[] } {
  const { source } = hook
  const { contextOf, references } = bindingsOf(source)
  const beneath: { nodes: Node[]; withholds: string[] } = { nodes: [], withholds: [] }
  for (const use of usesOfParameter(hook, 2, 'next')) {
    const call = callOf(contextOf(use))
    if (!call) continue
    const value = contextOf(call).parent.type === 'AwaitExpression' ? contextOf(call).parent : call
    const { parent } = contextOf(value)
    const target = parent.type === 'VariableDeclarator' ? parent.id : undefined
    const parts = target?.type === 'ObjectPattern' ? target.properties : []
    const name = target?.type === 'ObjectPattern' ? parts.find(part => part.type === 'RestElement')?.argument : target
    beneath.withholds.push(...parts.flatMap(part => keyOf(part) ?? []))
    const holders = name?.type === 'Identifier' ? references(name.name, hook.node) : [value]
    for (const holder of holders.filter(one => !readCall(one, source, state))) {
      if (contextOf(holder).parent.type === 'CallExpression') {
        const fix = 'Make the calls here, as in beneath.fs.read(…), and pass on small functions that wrap them.'
        throw refusal(source, holder, 'What next(e) gives at engine.create is passed to a function.', fix)
      }
      beneath.nodes.push(holder)
    }
  }
  return beneath
}

function streamsIn(noun: string, wrapped: Node): string[] {
  const value = unwrap(wrapped)
  if (value.type !== 'ObjectExpression') return [`${noun}.*`]
  return value.properties.flatMap(part => {
    const method = part.type === 'Property' ? unwrap(part.value) : undefined
    if (!method || !isFunction(method)) return [`${noun}.*`]
    return method.async && method.generator ? [`${noun}.${keyOf(part)}`] : []
  })
}

/** The nouns that a module adds and withholds; a `Problem` when its hook is not in the one form that can be read. */
export function readNouns(registration: Registration | undefined, state: ScanState): Nouns | Problem {
  const nouns: Nouns = { adds: [], addsUnlessThere: [], withholds: [], replaces: [] }
  if (!registration) return nouns
  const { hook, matcher, source, node } = registration
  const { nodes, withholds } = readBeneath(hook, state)
  const returned = returnedBy(hook)
  const parts = returned?.type === 'ObjectExpression' ? returned.properties : []
  const spreadAt = parts.findIndex(part => part.type === 'SpreadElement' && unwrap(part.argument) === nodes[0])
  const isPlain = parts.every((part, index) => index === spreadAt || keyOf(part) !== undefined)
  if (matcher || nodes.length !== 1 || !isPlain || (returned !== nodes[0] && spreadAt < 0)) {
    return refusal(source, node, 'This engine.create hook is not in the form from which its nouns can be read.', FORM)
  }

  const streams: string[] = []
  parts.forEach((part, index) => {
    if (part.type !== 'Property') return
    const noun = keyOf(part)!
    nouns[index < spreadAt ? 'addsUnlessThere' : CORE_NOUNS.has(noun) ? 'replaces' : 'adds'].push(noun)
    streams.push(...streamsIn(noun, part.value))
  })
  return { ...nouns, withholds, ...(streams.length > 0 && { streams: [...new Set(streams)] }) }
}
