import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Grants } from '../../engine/world/world-contract.ts'
import type { Flags } from './command.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'

export const dashed = (name: string): string => `--${name.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)}`

export const misuse = (message: string, fix?: string): Problem => new Problem(message, { fix, exitCode: 2 })

/** The flag's last value. */
export function textFlag(flags: Flags, name: string): string | undefined {
  const value: unknown = [flags[name]].flat().at(-1)
  return typeof value === 'string' ? value : undefined
}

function choose<Choice extends string>(name: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find(known => known === value)
  if (choice) return choice
  throw misuse(
    `${dashed(name)} cannot be "${value}"`,
    didYouMean(value, choices) ?? `Use one of: ${choices.join(', ')}.`,
  )
}

export function choiceFlag<Choice extends string>(
  flags: Flags,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const value = textFlag(flags, name)
  return value === undefined ? undefined : choose(name, value, choices)
}

/** A flag that may be repeated, or hold several choices with commas between. */
export function choicesFlag<Choice extends string>(
  flags: Flags,
  name: string,
  choices: readonly Choice[],
): Choice[] | undefined {
  if (flags[name] === undefined) return undefined
  const values = [flags[name]].flat().flatMap(value => String(value).split(','))
  return [...new Set(values.map(value => choose(name, value.trim(), choices)))]
}

export function wholeNumberFlag(flags: Flags, name: string, [least, most]: [number, number]): number | undefined {
  const value = textFlag(flags, name)
  if (value === undefined) return undefined
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value)
  throw misuse(`${dashed(name)} cannot be "${value}"`, `Give a whole number from ${least} to ${most}.`)
}

export function patternFlag(flags: Flags, name: string): RegExp | undefined {
  const value = textFlag(flags, name)
  try {
    return value === undefined ? undefined : new RegExp(value)
  } catch {
    throw misuse(`${dashed(name)} "${value}" is not a regular expression`, 'Put a backslash before ( ) [ ] * + and ?.')
  }
}

export function readGrants(flags: Flags): Grants {
  const cwd = textFlag(flags, 'cwd')
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw misuse(`--cwd ${cwd} is not a folder`, 'Name a folder that exists.')
  }
  const allow = choicesFlag(flags, 'allow', ['process', 'net', 'write'] as const) ?? []
  return { cwd: cwd === undefined ? undefined : resolve(cwd), allow, recorded: new Map() }
}
