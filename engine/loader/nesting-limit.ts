import { walk, type Node } from './syntax.ts'

// The parser and the bundler recurse in native code, where running out of stack ends the whole process. The bundler
// gave out between 1,000 and 5,000 levels, by the kind of node, so both limits stay well under that.

const MAX_BRACKETS = 1000
const MAX_WEIGHT = 4000
/** Long chains of these are ordinary code, and take little stack. Any other node weighs 10: 400 levels in all. */
const WEIGHTS: Partial<Record<Node['type'], number>> = {
  BinaryExpression: 1,
  LogicalExpression: 1,
  IfStatement: 3,
  ConditionalExpression: 3,
}

const BRACKET_OR_TEXT =
  /[([{]|[)\]}]|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|`(?:[^`\\]+|\\[^])*`?/g

/** Where brackets nest too deeply for the text to be parsed at all. */
export function findDeepBracket(text: string): number | undefined {
  let depth = 0
  for (const { 0: token, index } of text.matchAll(BRACKET_OR_TEXT)) {
    if (')]}'.includes(token)) depth = Math.max(0, depth - 1)
    else if ('([{'.includes(token) && ++depth > MAX_BRACKETS) return index
  }
  return undefined
}

/** Where a syntax tree nests too deeply to be bundled. */
export function findDeepNode(program: Node): number | undefined {
  const path: Node[] = []
  let weight = 0
  let found: number | undefined
  const weightOf = (node: Node) => WEIGHTS[node.type] ?? 10
  walk(program, (node, parent) => {
    while (path.length > 0 && path.at(-1) !== parent) weight -= weightOf(path.pop()!)
    path.push(node)
    if ((weight += weightOf(node)) > MAX_WEIGHT) found ??= node.start
  })
  return found
}
