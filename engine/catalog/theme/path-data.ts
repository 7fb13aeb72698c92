const MOST_CHARACTERS = 16_384
const LARGEST_NUMBER = 1e6

/** The arguments of each command: `n` is a number, and `f` a flag, which needs no space after it. */
const ARGUMENTS: Record<string, string> = {
  m: 'nn',
  l: 'nn',
  t: 'nn',
  h: 'n',
  v: 'n',
  q: 'nnnn',
  s: 'nnnn',
  c: 'nnnnnn',
  a: 'nnnffnn',
  z: '',
}
const TOKENS: Record<string, RegExp> = { n: /[\s,]*([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/iy, f: /[\s,]*([01])/y }

function isWhole(kinds: string, text: string): boolean {
  if (kinds === '') return text === ''
  let at = 0
  do {
    for (const kind of kinds) {
      const token = TOKENS[kind]!
      token.lastIndex = at
      if (!(Math.abs(Number(token.exec(text)?.[1])) <= LARGEST_NUMBER)) return false
      at = token.lastIndex
    }
  } while (at < text.length)
  return true
}

/** Whether this is the whole text of an SVG path's `d`, with no command cut short. */
export function isPathData(value: unknown): boolean {
  if (typeof value !== 'string' || value.length > MOST_CHARACTERS || !/^\s*m/i.test(value)) return false
  const commands = value.trim().split(/(?=[mlthvqscaz])/i)
  return commands.every(part => isWhole(ARGUMENTS[part[0]!.toLowerCase()]!, part.slice(1).trimEnd().replace(/,$/, '')))
}
