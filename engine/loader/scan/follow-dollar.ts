import { bindingsOf } from '../bindings.ts'
import type { SourceFile } from '../source-file.ts'
import { nameOf, unwrap, type Node } from '../syntax.ts'
import { findFunction, parametersOf, usesOfParameter } from './find-function.ts'
import { callOf, hasSpread, memberOf, refusal, type Call, type Located, type ScanState } from './scan-state.ts'
import { libraryFunctionOf } from './state-refs.ts'

const SPELL_IT = 'Write each call in full, as in $.ui.log(…), so that it can be read from the source.'
const DECLARE_IT = 'Declare it at the top of a file, as in "function name($) { … }".'

const LIBRARY_CALLS: Record<string, string[]> = { read: ['state.get'], update: ['state.get', 'state.set'] }

/** Records `.noun.verb(…)` on something that holds `$`. Returns false when no plain noun follows it. */
export function readCall(holder: Node, source: SourceFile, state: ScanState, via?: string): boolean {
  const { contextOf } = bindingsOf(source)
  const noun = memberOf(contextOf(holder))
  if (!noun) return false
  const verb = memberOf(contextOf(noun.node))
  if (!verb) throw refusal(source, noun.node, `$.${noun.name} is used as a value.`, SPELL_IT)
  if (noun.name === 'plugin') return true
  const name = `${noun.name}.${verb.name}`
  const node = callOf(contextOf(verb.node))
  if (!node) throw refusal(source, verb.node, `$.${name} is used as a value, and may only be called.`, SPELL_IT)
  state.calls.push({ name, source, node, via })
  return true
}

function followInto(call: Call, index: number, source: SourceFile, hookFile: SourceFile, state: ScanState): void {
  const name = nameOf(call.callee)
  if (hasSpread(call)) {
    throw refusal(source, call, `$ is passed to "${name}" beside a spread argument.`, 'Write the arguments out.')
  }
  const library = libraryFunctionOf(call, source)
  if (library && index === 0 && library in LIBRARY_CALLS) {
    state.calls.push(...LIBRARY_CALLS[library]!.map(event => ({ name: event, source, node: call, isByLibrary: true })))
    return
  }
  const callee = findFunction(call.callee, source, state.graph)
  if (!callee) {
    const message = `$ is passed to "${name}", which is no function declared at the top of one of the mod's files.`
    throw refusal(source, call, message, DECLARE_IT)
  }
  if (callee.source !== hookFile && callee.node.type !== 'FunctionDeclaration') {
    const message = `$ is passed to "${name}", an arrow or function expression in another file than the hook's.`
    throw refusal(
      source,
      call,
      message,
      `Declare it as "function ${name}($) { … }": only that is followed across an import.`,
    )
  }
  followDollar(callee, index, state, hookFile, name)
}

/** Lists the calls made on the `$` that a function receives, there and wherever it hands it on. */
export function followDollar(
  located: Located,
  index: number,
  state: ScanState,
  hookFile = located.source,
  via?: string,
): void {
  const { source } = located
  const uses = usesOfParameter(located, index, '$')
  const parameter = parametersOf(located)[index]
  if (!parameter || state.followed.has(parameter)) return
  state.followed.add(parameter)

  for (const use of uses) {
    if (readCall(use, source, state, via)) continue
    const { whole, parent } = bindingsOf(source).contextOf(use)
    const isPlainCall =
      parent.type === 'CallExpression' && !parent.optional && unwrap(parent.callee).type === 'Identifier'
    const position = isPlainCall ? (parent.arguments as Node[]).indexOf(whole) : -1
    if (isPlainCall && position >= 0) followInto(parent, position, source, hookFile, state)
    else if (parent.type === 'MemberExpression')
      throw refusal(source, use, '$ is read with brackets or "?.".', SPELL_IT)
    else {
      const fix = `${SPELL_IT} To share code, pass $ to a function declared at the top of the file.`
      throw refusal(source, use, '$ is used as a value: it may not be renamed, stored, destructured or tested.', fix)
    }
  }
}
