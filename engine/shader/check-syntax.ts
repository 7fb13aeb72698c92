import { isFunction, walk, type Node } from '../loader/syntax.ts'
import { isDropped } from './dead-code.ts'
import { LIMITS } from './limits.ts'
import { refuse } from './refusal.ts'

const LOOP = 'Use a for loop with a known end, and break early.'
const PARTS = 'Write the parts out.'

/** Syntax that is refused even in a function that nothing calls: its name, and what to do. */
const LEFT_OUT: Partial<Record<Node['type'], [string, string]>> = {
  WhileStatement: ['while', LOOP],
  DoWhileStatement: ['do', LOOP],
  ForInStatement: ['for...in', 'Use for...of over a list.'],
  SwitchStatement: ['switch', 'Use if and else.'],
  TryStatement: ['try', 'Take it out, since nothing throws.'],
  ThrowStatement: ['throw', 'Return a value.'],
  LabeledStatement: ['labels', 'Move the loop into a function, and return.'],
  DebuggerStatement: ['debugger', 'Take it out.'],
  ClassDeclaration: ['classes', 'Use records and functions.'],
  ClassExpression: ['classes', 'Use records and functions.'],
  NewExpression: ['new', 'Use a vector, a list or a record.'],
  ThisExpression: ['this', 'Pass the record as an argument.'],
  AwaitExpression: ['await', 'Take it out.'],
  TemplateLiteral: ['template strings', 'Use numbers.'],
  SpreadElement: ['spread', PARTS],
  RestElement: ['rest patterns', PARTS],
  ChainExpression: ['?.', 'Use a plain dot, since every shape is known.'],
  TSEnumDeclaration: ['enums', 'Use consts.'],
}

function leftOut(node: Node): [string, string] | undefined {
  if (node.type === 'VariableDeclaration' && node.kind !== 'const' && node.kind !== 'let')
    return [node.kind, 'Use const or let.']
  if (isFunction(node) && (node.async || node.generator))
    return [node.async ? 'async functions' : 'generators', 'Use a plain function.']
  return LEFT_OUT[node.type]
}

const IN_BRACKETS = /^(CallExpression|Array.*|Object.*|BlockStatement|ParenthesizedExpression)$/

export function checkSyntax(program: Node): void {
  const depths = new Map<Node | undefined, { brackets: number; nodes: number }>()
  walk(program, (node, parent) => {
    const found = leftOut(node)
    if (found && !isDropped(node)) refuse(`A shader has no ${found[0]}.`, found[1], node.start)
    const outside = depths.get(parent) ?? { brackets: 0, nodes: 0 }
    const depth = { brackets: outside.brackets + Number(IN_BRACKETS.test(node.type)), nodes: outside.nodes + 1 }
    if (depth.brackets > LIMITS.nesting || depth.nodes > 2 * LIMITS.nesting)
      refuse('This nests too deeply for a shader.', 'Give parts of it names of their own.', node.start)
    depths.set(node, depth)
  })
}
