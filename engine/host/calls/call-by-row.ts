import { posix, win32 } from 'node:path'
import { readArguments } from '../../catalog/calls.ts'
import type { CallRow } from '../../catalog/calls/call-row.ts'
import type { Fields } from '../../protocol/fields.ts'
import { messageOf } from '../hooks-error.ts'
import { placesIn } from '../realm/scripts.ts'
import { Abort } from '../chain/abort.ts'
import { running } from '../chain/running.ts'
import {
  askFloor,
  type Call,
  type Caller,
  type CallOptions,
  raiseAs,
  refusal,
  signalIn,
  streamCall,
  valueOf,
  quietly,
} from './caller.ts'
import { CLOCK_HANDLERS } from './clock-calls.ts'
import { CONVERSATION_HANDLERS } from './conversation-calls.ts'
import { DATA_HANDLERS } from './data-calls.ts'
import { HELD_CHILD_HANDLERS } from './held-children.ts'
import { MACHINE_HANDLERS } from './machine-calls.ts'
import { MODEL_HANDLERS } from './model-calls.ts'
import { UI_HANDLERS } from './ui-calls.ts'

type Handler = (caller: Caller, input: Fields, options: CallOptions, args: unknown[]) => unknown

/** The calls that a story's world may have no answer for. Finding a call's line costs too much to do for all. */
const NEEDS_FIXTURE = /^(?:fs|http|mcp|model|process)\./

/** A handler's input has passed the row that its type is derived from. */
const HANDLERS = {
  ...UI_HANDLERS,
  ...CLOCK_HANDLERS,
  ...DATA_HANDLERS,
  ...MACHINE_HANDLERS,
  ...HELD_CHILD_HANDLERS,
  ...MODEL_HANDLERS,
  ...CONVERSATION_HANDLERS,
} as Partial<Record<string, Handler>>

function plainHandler(name: string, { raises }: CallRow): Handler {
  if (raises === 'floor') return (caller, input) => askFloor(caller, name, input)
  return (caller, input, options) => (raises === 'engine' ? raiseAs : valueOf)(caller, name, input, options)
}

function inputOf(caller: Caller, name: string, row: CallRow, args: unknown[]): Fields {
  const { cwd } = caller.engine.options
  const resolve = (path: string): string => (cwd.startsWith('/') ? posix : win32).resolve(cwd, path)
  try {
    return readArguments(row, args, { plugin: caller.plugin.name, resolve })
  } catch (error) {
    throw refusal(caller, name, messageOf(error))
  }
}

/** Aborts the call if the hook that makes it is given up on. What a hook leaves running once it has answered is free. */
async function whileWanted({ engine }: Caller, call: (options?: CallOptions) => unknown): Promise<unknown> {
  const hook = running.getStore()
  if (!hook || !engine.budgets.open.has(hook.budget)) return call()
  const abort = new Abort()
  const stopListening = hook.abandoned.onAbort(() => abort.abort())
  try {
    return await call({ abort })
  } finally {
    stopListening()
  }
}

/** The method of `$` that a row of the catalog describes. */
export function callByRow(name: string, row: CallRow): Call {
  const handle = HANDLERS[name] ?? plainHandler(name, row)
  const run = (caller: Caller, args: unknown[], options?: CallOptions): unknown => {
    const input = inputOf(caller, name, row, args)
    const signal = row.signalAt === undefined ? undefined : signalIn(caller, name, args[row.signalAt])
    const place = caller.engine.isTraced && NEEDS_FIXTURE.test(name) ? placesIn(new Error().stack ?? '')[0] : undefined
    if (row.takesKey) running.getStore()?.dispatch.onKeyTaken?.()
    return handle(caller, input, { ...options, signal, place }, args)
  }
  const promise = async (caller: Caller, args: unknown[], options?: CallOptions): Promise<unknown> =>
    run(caller, args, options)

  switch (row.returns) {
    case undefined:
      if (row.endsWithHook) return (caller, ...args) => whileWanted(caller, options => run(caller, args, options))
      return (caller, ...args) => promise(caller, args)
    case 'at once':
      return (caller, ...args) => run(caller, args)
    case 'stream':
      return (caller, ...args) => streamCall(caller, leg => promise(caller, args, leg))
    case 'nothing':
      return (caller, ...args) => quietly(caller, name, promise(caller, args))
  }
}
