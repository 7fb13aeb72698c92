import { type FunctionNode, isFunction, keyOf, nameOf, type Node, stringOf, unwrap, walk } from '../../loader/syntax.ts'

/** Of a name that is used for many things, only the last few values are followed. */
const MAX_ORIGINS = 4
const MAX_HOPS = 5
const ITERATES = /^(some|every|find|findIndex|findLast|filter|map|flatMap|forEach)$/

/** Where the names in a bundle get their values. Scopes are ignored, so a name has every value that it is ever given. */
export class Origins {
  readonly #values = new Map<string, Node[]>()
  /** Regular expressions in tables of rules, by the name of their field. */
  readonly #expressionFields = new Map<string, Node[]>()
  readonly #code: string

  constructor(program: Node, code: string) {
    this.#code = code
    const functions = new Map<string, FunctionNode>()
    walk(program, (node, parent) => {
      const id = isFunction(node) && (parent?.type === 'VariableDeclarator' ? parent.id : node.id)
      if (id) functions.set(nameOf(id) ?? '', node)
    })
    walk(program, (node, parent) => {
      if (node.type === 'VariableDeclarator')
        this.#bind(node.id, node.init ?? (parent?.parent?.type === 'ForOfStatement' ? parent.parent.right : undefined))
      else if (node.type === 'Property' && 'regex' in node.value) add(this.#expressionFields, keyOf(node), node.value)
      else if (node.type === 'CallExpression' && node.callee.type === 'Identifier')
        functions.get(node.callee.name)?.params.forEach((param, index) => this.#bind(param, node.arguments[index]))
      else if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
        const [visit] = node.arguments
        if (visit && isFunction(visit) && ITERATES.test(nameOf(node.callee) ?? ''))
          this.#bind(visit.params[0], node.callee.object)
      }
    })
  }

  /** An item of a list stands for the list. */
  #bind(target: Node | null | undefined, value: Node | undefined): void {
    if (!target || !value) return
    if (target.type === 'Identifier') add(this.#values, target.name, value)
    else if (target.type === 'AssignmentPattern') this.#bind(target.left, value)
    else if (target.type === 'ArrayPattern') for (const item of target.elements) this.#bind(item, value)
  }

  #valuesOf(name: string): Node[] {
    return this.#values.get(name)?.slice(-MAX_ORIGINS) ?? []
  }

  /** The strings and regular expressions that an expression is, or lists. */
  patternsOf(wrapped: Node | null | undefined, hops = MAX_HOPS): (string | RegExp)[] {
    const node = wrapped && unwrap(wrapped)
    if (!node || hops === 0) return []
    const among = (nodes: (Node | null)[]) => nodes.flatMap(each => this.patternsOf(each, hops - 1))
    if (node.type === 'Identifier' && this.#values.has(node.name)) return among(this.#valuesOf(node.name))
    if (node.type === 'ArrayExpression') return among(node.elements)
    if (node.type === 'Identifier' || node.type === 'MemberExpression')
      return among(this.#expressionFields.get(nameOf(node) ?? '') ?? [])
    if (node.type === 'CallExpression' && /^(entries|values)$/.test(nameOf(node.callee) ?? ''))
      return among(node.arguments)
    if (node.type === 'ObjectExpression')
      return among(node.properties.flatMap(each => ('value' in each && 'regex' in each.value ? each.value : [])))
    if (node.type === 'NewExpression' && nameOf(node.callee) === 'RegExp')
      return this.#builtPattern(node.arguments, hops - 1)
    if (node.type === 'NewExpression') return nameOf(node.callee) === 'Set' ? among(node.arguments) : []
    return node.type === 'Literal' && node.value instanceof RegExp ? [node.value] : [stringOf(node) ?? []].flat()
  }

  /** `new RegExp(…)` of strings, and of lists that are joined into choices. */
  #builtPattern([source, flags]: Node[], hops: number): RegExp[] {
    const textOf = (node: Node): string => {
      const list = node.type === 'CallExpression' && node.callee.type === 'MemberExpression' ? node.callee.object : node
      return this.patternsOf(list, hops)
        .filter(each => typeof each === 'string')
        .join('|')
    }
    if (!source) return []
    const holes = (source.type === 'TemplateLiteral' ? source.expressions : [source]).map(textOf)
    const raw = source.type === 'TemplateLiteral' ? source.quasis.map(({ value }) => value.cooked ?? '') : ['', '']
    try {
      return holes.includes('') ? [] : [new RegExp(String.raw({ raw }, ...holes), stringOf(flags))]
    } catch {
      return []
    }
  }

  /** The names of the fields of the object that a name stands for. */
  keysOf(node: Node): string[] {
    return (node.type === 'Identifier' ? this.#valuesOf(node.name) : [])
      .flatMap(value => (value.type === 'ObjectExpression' ? value.properties : []))
      .flatMap(property => keyOf(property) ?? [])
  }

  /** The code of an expression, and of what the name that it starts with was given. */
  describe(node: Node, hops = 2): string {
    const whole = this.#code.slice(node.start, node.end)
    const written = whole.length > 80 ? `${whole.slice(0, 60)} ${whole.slice(-20)}` : whole
    const [, name = ''] = /^([\w$]+)(?:$|\[|\??\.\w+\()/.exec(written) ?? []
    const values = hops > 0 ? this.#valuesOf(name) : []
    return [written, ...values.map(value => this.describe(value, hops - 1))].join(' ')
  }
}

function add(table: Map<string, Node[]>, name: string | undefined, value: Node): void {
  if (name !== undefined)
    table
      .set(name, table.get(name) ?? [])
      .get(name)
      ?.push(value)
}
