import { parseArgs } from 'node:util'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'
import type { Command, Flags } from './command.ts'
import { misuse } from './read-flags.ts'

const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
/** Only a category is taken as `--debug`'s value, so that `--debug ./my-mod` still names the mod. */
const CATEGORIES = /^!?[a-z]+(,!?[a-z]+)*$/

export function parseArguments(
  command: Command,
  argv: string[],
  isPath: (word: string) => boolean,
): { args: string[]; flags: Flags } {
  const [name = '', ...operands] = command.usage.split(' ')
  const help = `See \`modstage ${name} --help\`.`
  const known = new Map(command.flags.map(([flag]) => [flag.replace(/^--| .*/g, ''), flag.split(' ')[1]?.[0]]))
  const options = Object.fromEntries(
    [...known].map(([flag, value]) => [flag, { type: value === '<' ? 'string' : 'boolean' } as const]),
  )
  const { tokens } = parseArgs({ args: argv, options, strict: false, tokens: true })

  const args: string[] = []
  const flags: Flags = {}
  let optional: string | undefined
  for (const token of tokens) {
    const open = optional
    optional = undefined
    if (token.kind === 'positional') {
      if (open && CATEGORIES.test(token.value) && !isPath(token.value)) flags[open] = token.value
      else args.push(token.value)
    }
    if (token.kind !== 'option') continue
    if (!known.has(token.name)) {
      const names = [...known.keys()].map(flag => `--${flag}`)
      throw misuse(`modstage ${name} has no flag ${token.rawName}`, didYouMean(token.rawName, names) ?? help)
    }
    const takes = known.get(token.name)
    const key = camelCase(token.name)
    if (takes === '<' && (token.value === undefined || (!token.inlineValue && token.value.startsWith('--')))) {
      throw misuse(`${token.rawName} needs a value`, help)
    }
    if (takes === undefined && token.value !== undefined) throw misuse(`${token.rawName} takes no value`, help)
    if (takes === '[' && token.value === undefined) optional = key
    flags[key] = token.value === undefined ? true : key in flags ? [flags[key], token.value].flat() : token.value
  }

  const missing = operands.slice(args.length).find(operand => operand.startsWith('<'))
  if (missing) throw misuse(`modstage ${name} needs ${missing}`, help)
  if (args.length > operands.length && !operands.at(-1)?.includes('...')) {
    throw misuse(`modstage ${name} does not expect "${args[operands.length]}"`, help)
  }
  return { args, flags }
}
