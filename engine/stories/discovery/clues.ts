import { parseSync } from 'rolldown/utils'
import type { Registration } from '../../host/host-contract.ts'
import type { Bundle, LoadedMod } from '../../loader/loaded-mod.ts'
import { keyOf, nameOf, type Node, stringOf, unwrap, walk } from '../../loader/syntax.ts'
import { keptWith } from '../../protocol/kept-with.ts'
import { isFields } from '../../protocol/fields.ts'

/** Something that the mod looks for. `subject` is the code for what it looks in, and is empty when that is not known. */
export type Check = { pattern: string | RegExp; subject: string; isWhole?: boolean }

/** What a mod's source gives away. */
export type Clues = {
  /** Its strings, and the names of its objects' fields. */
  texts: Set<string>
  /** The words of those strings, which tell what it says itself from the data that it shows. */
  words: Set<string>
  checks: Check[]
  code: string
}

/** Scripts with no spaces are taken a letter at a time. */
export const wordsIn = (text: string): string[] =>
  text.toLowerCase().match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|\d+|\p{L}/gu) ?? []

const SEARCHES = /^(includes|startsWith|endsWith|indexOf|match|matchAll|search)$/

function readBundle({ code }: Bundle, { texts, checks }: Clues): void {
  const { program } = parseSync('bundle.js', code)
  const values = new Map<string, Node>()
  walk(program, node => {
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init)
      values.set(node.id.name, node.init)
  })

  /** The strings and regular expressions that an expression is, or lists. */
  function patternsOf(wrapped: Node | null | undefined, hops = 3): (string | RegExp)[] {
    const node = wrapped && unwrap(wrapped)
    if (!node || hops === 0) return []
    if (node.type === 'Identifier') return patternsOf(values.get(node.name), hops - 1)
    if (node.type === 'ArrayExpression') return node.elements.flatMap(item => patternsOf(item, hops - 1))
    if (node.type === 'NewExpression') return nameOf(node.callee) === 'Set' ? patternsOf(node.arguments[0], hops) : []
    return node.type === 'Literal' && node.value instanceof RegExp ? [node.value] : [stringOf(node) ?? []].flat()
  }

  /** A name says more with the value that it was given. */
  function check(sought: Node | null | undefined, within: Node | undefined, isWhole = false): void {
    const patterns = patternsOf(sought)
    if (!within || patterns.length === 0) return
    const parts = [within, within.type === 'Identifier' ? values.get(within.name) : undefined]
    const subject = parts
      .map(part => (part ? code.slice(part.start, Math.min(part.end, part.start + 60)) : ''))
      .join(' ')
    checks.push(...patterns.map(pattern => ({ pattern, subject, isWhole })))
  }

  walk(program, node => {
    if (node.type === 'Literal' && typeof node.value === 'string') texts.add(node.value)
    else if (node.type === 'Literal' && node.value instanceof RegExp) checks.push({ pattern: node.value, subject: '' })
    else if (node.type === 'TemplateLiteral') texts.add(node.quasis.map(({ value }) => value.cooked).join('…'))
    else if (node.type === 'Property') texts.add(keyOf(node) ?? '')
    else if (node.type === 'BinaryExpression' && /^[=!]==?$/.test(node.operator)) check(node.right, node.left, true)
    else if (node.type === 'SwitchStatement') for (const { test } of node.cases) check(test, node.discriminant, true)
    else if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const [method = '', { object }, [given]] = [nameOf(node.callee), node.callee, node.arguments]
      if (/^(test|exec|has|includes)$/.test(method)) check(object, given, method === 'has' || method === 'includes')
      if (SEARCHES.test(method)) check(given, object)
    }
  })
}

export const cluesOf = keptWith((mod: LoadedMod): Clues => {
  const bundles = [...mod.modules, ...Object.values(mod.clients)]
  const clues: Clues = {
    texts: new Set(),
    words: new Set(),
    checks: [],
    code: bundles.map(({ code }) => code).join('\n'),
  }
  for (const bundle of bundles) readBundle(bundle, clues)
  return { ...clues, words: new Set(wordsIn([...clues.texts].join(' '))) }
})

/** What the matchers of these hooks look for, each under its field's name. */
export function matcherChecks(hooks: Registration[]): Check[] {
  const checksIn = (value: unknown, subject: string): Check[] => {
    if (typeof value === 'string' || value instanceof RegExp) return [{ pattern: value, subject }]
    if (Array.isArray(value)) return value.flatMap(item => checksIn(item, subject))
    return isFields(value) ? Object.entries(value).flatMap(([field, inner]) => checksIn(inner, field)) : []
  }
  return hooks.flatMap(({ matcher }) => checksIn(matcher, ''))
}
