import { choicesIn, DESCRIBES, fillPlaceholder, inTurn, numberFor, sampleText } from './sample-values.ts'

/** JSON as people sketch it in a prompt, with bare keys, types, ranges, choices and dots. A leaf is kept as written. */
export type Sketch = { fields: [string, Sketch][] } | { items: Sketch[] } | { leaf: string }

const MAX_DEPTH = 8
const GAP = /(?:[\s,;]|\.\.\.|…|\/\/.*)*/y
const KEY = /(?:"([^"\n]*)"|'([^'\n]*)'|([\p{L}_$][\p{L}\d_$]*))\??\s*(:|(?=[,}]))/uy
/** In prose, an apostrophe opens no string, and a comma before two plain words ends nothing. */
const LEAF = /(?:"(?:\\.|[^"\\])*"|(?<!\w)'[^'\n]*'|,(?= [a-z]+ [a-z])|<[^>\n]*>|\([^)\n]*\)|\[\]|(?!\/\/)[^,;}\]\n])*/y
const AFTER_GROUP = /(\[\])?(?:\s*\|\s*null)?/y

/** The sketch that opens at `start`, and where it ends. Undefined when the bracket there opens none. */
export function readSketch(text: string, start: number): { sketch: Sketch; end: number } | undefined {
  let at = start
  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at
    const found = pattern.exec(text)
    at += found?.[0].length ?? 0
    return found
  }

  function readField(depth: number): [string, Sketch] | undefined {
    const [, double, single, bare, colon] = take(KEY) ?? []
    const name = double ?? single ?? bare
    const sketch = name === undefined ? undefined : colon ? read(depth) : { leaf: '' }
    return sketch && [name ?? '', sketch]
  }

  function readUntil<Part>(close: string, readPart: () => Part | undefined): Part[] | undefined {
    const parts: Part[] = []
    for (at++, take(GAP); text[at] !== close; take(GAP)) {
      const from = at
      const part = readPart()
      if (!part || at === from) return undefined
      parts.push(part)
    }
    at++
    return parts
  }

  function read(depth: number): Sketch | undefined {
    take(/\s*/y)
    if (depth > MAX_DEPTH) return undefined
    if (text[at] !== '{' && text[at] !== '[') return { leaf: take(LEAF)?.[0].trim() ?? '' }
    const fields = text[at] === '{' ? readUntil('}', () => readField(depth + 1)) : null
    const items = fields === null ? readUntil(']', () => read(depth + 1)) : undefined
    const sketch = fields ? { fields } : items && { items }
    return sketch && take(AFTER_GROUP)?.[1] ? { items: [sketch] } : sketch
  }

  const sketch = read(0)
  return sketch && { sketch, end: at }
}

function fillLeaf(leaf: string, name: string, index: number, count: number): unknown {
  const quoted = /^(["'])((?:\\.|(?!\1).)*)\1$/s.exec(leaf)?.[2]
  const words = (quoted ?? leaf).replace(/\s*(\||or)\s*null$/, '')
  if (quoted !== undefined) {
    if (choicesIn(words).length === 0 && !DESCRIBES.test(words) && words !== name) return words
    return fillPlaceholder(words.replace(/^<|>$/g, ''), name, index)
  }
  const element = /^(.+)\[\]$|^Array<(.+)>$/.exec(words)
  if (element) return fillSketch({ items: [{ leaf: element[1] ?? element[2] ?? '' }] }, count, name)
  if (/^-?\d+(\.\d+)?$/.test(words)) return Number(words) + (Number.isInteger(Number(words)) ? index : 0)
  if (/^\W*(true|false|bool)/i.test(words)) return words !== 'false' && index === 0
  const choices = choicesIn(words)
  const chosen = choices.length > 0 ? inTurn(choices, index) : undefined
  if (chosen !== undefined) return /^\d+$/.test(chosen) ? Number(chosen) : chosen
  return numberFor(words, index) ?? sampleText([name, words], index)
}

/** Two texts of one object differ where they can, since a mod may drop an item whose `from` is its `to`. */
function fillFields(fields: [string, Sketch][], count: number, index: number): unknown {
  const filled = new Map<string, unknown>()
  for (const [key, part] of fields) {
    const value = fillSketch(part, count, key, index)
    const isTaken = [...filled.values()].some(other => typeof other === 'string' && other === value)
    filled.set(key, isTaken ? fillSketch(part, count, key, index + 1) : value)
  }
  return Object.fromEntries(filled)
}

/** The value that a sketch stands for. A list that shows one item, or none, has `count`. */
export function fillSketch(sketch: Sketch, count: number, name = '', index = 0): unknown {
  if ('leaf' in sketch) return fillLeaf(sketch.leaf, name, index, count)
  if ('fields' in sketch) return fillFields(sketch.fields, count, index)
  const [only = { leaf: '' }] = sketch.items
  const items = sketch.items.length > 1 ? sketch.items : Array.from({ length: count }, () => only)
  const filled = items.map((item, place) => fillSketch(item, Math.min(count, 4), name, place))
  return sketch.items.length > 1 ? filled : [...new Map(filled.map(item => [JSON.stringify(item), item])).values()]
}
