import { type Fields, fieldsOf, isFields } from '../protocol/fields.ts'
import type { CallContext, CallRow } from './calls/call-row.ts'
import { CONVERSATION_CALLS } from './calls/conversation.ts'
import { DATA_CALLS } from './calls/data.ts'
import { MACHINE_CALLS } from './calls/machine.ts'
import { MODEL_CALLS } from './calls/model.ts'
import { REGISTRY_CALLS } from './calls/registry.ts'
import { THEME_CALLS } from './calls/theme.ts'
import { UI_CALLS } from './calls/ui.ts'
import { describe, misfit, type Shaped } from './value-rules.ts'

const ROWS = {
  ...UI_CALLS,
  ...THEME_CALLS,
  ...MODEL_CALLS,
  ...CONVERSATION_CALLS,
  ...REGISTRY_CALLS,
  ...DATA_CALLS,
  ...MACHINE_CALLS,
}

export type CallName = keyof typeof ROWS
/** What a call's arguments become, once they have passed its row. */
export type InputOf<Name extends CallName> = Shaped<(typeof ROWS)[Name]['fields']>

/** Every method of `$`. */
export const CALLS: ReadonlyMap<string, CallRow> = new Map(Object.entries(ROWS))

function nameArguments({ takes, fields }: CallRow, args: readonly unknown[]): Fields {
  const names = takes?.split(' ') ?? (Object.keys(fields).length > 0 ? ['args'] : [])
  let given: Fields = {}
  for (const [index, name] of names.entries()) {
    const value = args[index]
    const needsObject = name === 'args' || (name === 'args?' && value !== undefined)
    if (needsObject && !isFields(value)) {
      throw new Error(`it takes { ${Object.keys(fields).join(', ')} }, not ${describe(value)}`)
    }
    if (name.startsWith('args') || name === '...') given = { ...fieldsOf(value), ...given }
    else given[name] = value
  }
  return given
}

const faultIn = (row: CallRow, input: Fields): string | undefined => misfit(row.fields, input) ?? row.check?.(input)

/** Turns a call's arguments into its input. Throws the reason for those that Claude Code refuses before any hook. */
export function readArguments(row: CallRow, args: readonly unknown[], context: CallContext): Fields {
  const named = nameArguments(row, args)
  const given = row.reshape ? { ...named, ...row.reshape(named) } : named
  const stray = row.others === 'refused' && Object.keys(given).find(name => !Object.hasOwn(row.fields, name))
  if (stray) throw new Error(`it takes { ${Object.keys(row.fields).join(', ')} }, and no ${describe(stray)}`)
  const input: Fields = row.others === 'kept' ? { ...given } : {}
  for (const [name, { read }] of Object.entries(row.fields)) {
    const value = read ? read(given[name], context, name in given) : given[name]
    if (value === undefined) delete input[name]
    else input[name] = value
  }
  const fault = faultIn(row, input)
  if (fault) throw new Error(fault)
  return input
}

/**
 * Why a session refuses a call that every hook has passed on. No hook's rewrite of a call is checked until here, and
 * the test kit checks nothing here.
 */
export function refusalAtFloor(event: string, input: Fields): string | undefined {
  const row = CALLS.get(event)
  return (row && !row.raises ? faultIn(row, input) : undefined) ?? row?.live?.(input)
}
