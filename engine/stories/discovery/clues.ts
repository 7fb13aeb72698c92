import { parseSync } from 'rolldown/utils'
import type { Registration } from '../../host/host-contract.ts'
import type { Bundle, LoadedMod } from '../../loader/loaded-mod.ts'
import { keyOf, nameOf, type Node, stringOf, walk } from '../../loader/syntax.ts'
import { keptWith } from '../../protocol/kept-with.ts'
import { isFields } from '../../protocol/fields.ts'
import { Origins } from './origins.ts'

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
  const origins = new Origins(program, code)

  function look(patterns: (string | RegExp)[], within: Node | undefined, isWhole: boolean): void {
    const subject = within && patterns.length > 0 && origins.describe(within)
    if (subject) checks.push(...patterns.map(pattern => ({ pattern, subject, isWhole })))
  }
  const check = (sought: Node | null | undefined, within: Node | undefined, isWhole = false): void =>
    look(origins.patternsOf(sought), within, isWhole)

  /** Two parts that one text must have are looked for as one. */
  function checkBoth(...sides: Node[]): void {
    const [first, second] = sides.map(side =>
      side.type === 'CallExpression' &&
      side.callee.type === 'MemberExpression' &&
      SEARCHES.test(nameOf(side.callee) ?? '')
        ? { part: stringOf(side.arguments[0]), within: side.callee.object }
        : undefined,
    )
    if (first?.part && second?.part && nameOf(first.within) === nameOf(second.within))
      look([`${first.part.trim()} ${second.part.trim()}`], first.within, false)
  }

  walk(program, node => {
    if (node.type === 'Literal' && typeof node.value === 'string') texts.add(node.value)
    else if (node.type === 'Literal' && node.value instanceof RegExp) checks.push({ pattern: node.value, subject: '' })
    else if (node.type === 'TemplateLiteral') texts.add(node.quasis.map(({ value }) => value.cooked).join('…'))
    else if (node.type === 'Property') texts.add(keyOf(node) ?? '')
    else if (node.type === 'BinaryExpression' && /^[=!]==?$/.test(node.operator)) check(node.right, node.left, true)
    else if (node.type === 'BinaryExpression' && node.operator === 'in')
      look(origins.keysOf(node.right), node.left, true)
    else if (node.type === 'MemberExpression' && node.computed) look(origins.keysOf(node.object), node.property, true)
    else if (node.type === 'LogicalExpression' && node.operator === '&&') checkBoth(node.left, node.right)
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
