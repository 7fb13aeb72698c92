import { createScanner } from 'jsonc-parser'
import { placeFinder } from '../loader/read-text.ts'
import { readSource } from '../loader/source-file.ts'
import { keyOf, nameOf, type Node, walk } from '../loader/syntax.ts'
import { Problem } from '../protocol/problem.ts'

/** Of two fields with one name the last wins, and what the first one says would be dropped without a word. */
function keyChecker(file: string, text: string): (key: string, offset: number) => void {
  const offsets = new Map<string, number>()
  return (key, offset) => {
    const first = offsets.get(key)
    if (first === undefined) return void offsets.set(key, offset)
    const placeAt = placeFinder(file, text)
    throw new Problem(`"${key}" is written twice in one object of this story file.`, {
      place: placeAt(offset),
      fix: `Merge it with the one on line ${placeAt(first).line}, or remove one.`,
    })
  }
}

export function refuseRepeatedJsonKeys(text: string, file: string): void {
  const open: ReturnType<typeof keyChecker>[] = []
  // The scanner, since the parser recurses and a fixture's data may be nested deeply.
  const scanner = createScanner(text, true)
  let string = { key: '', offset: 0 }
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset()
    if (text[offset] === '{') open.push(keyChecker(file, text))
    else if (text[offset] === '}') open.pop()
    else if (text[offset] === ':') open.at(-1)?.(string.key, string.offset)
    else string = { key: scanner.getTokenValue(), offset }
  }
}

/** With `within`, only in the value of the constant of that name. */
export function refuseRepeatedSourceKeys(file: string, within?: string): void {
  const { program, text } = readSource(file)
  const checkObject = (node: Node): void => {
    if (node.type !== 'ObjectExpression') return
    const check = keyChecker(file, text)
    for (const property of node.properties) {
      const key = property.type === 'Property' && property.kind === 'init' ? keyOf(property) : undefined
      if (key !== undefined) check(key, property.start)
    }
  }
  walk(program, node => {
    if (within === undefined) checkObject(node)
    else if (node.type === 'VariableDeclarator' && nameOf(node.id) === within) walk(node, checkObject)
  })
}
