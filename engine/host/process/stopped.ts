import type { Fault } from '../../protocol/fault.ts'
import { parsedJson } from '../../protocol/fields.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Overrun } from './watchdog.ts'

/** A mod ran past a limit, and was stopped. */
export class Stopped extends Problem {
  readonly fault: Fault

  constructor({ plugin, event, reason, fix }: Pick<Fault, 'plugin' | 'event' | 'reason' | 'fix'>) {
    const message = plugin ? `${plugin}: ${reason}` : reason
    super(message, { fix })
    this.fault = { kind: 'stopped', plugin, event, reason, message, fix }
  }
}

const EXCESSES = {
  time: (ms: number) => ({
    what: `ran for ${ms / 1000} s without a break`,
    fix: 'Look for a loop, or a chain of promises, that never ends.',
  }),
  memory: (mb: number) => ({
    what: `took the mods' memory past ${mb} MB`,
    fix: 'Look for a list, string or buffer that keeps growing.',
  }),
}

/** Why a child ended, from what it last wrote. */
export function whyStopped(output: string, errors: string, ending: string): Stopped {
  const overrun = parsedJson(output) as Overrun | undefined
  if (!overrun) {
    const isMemory = /out of memory|invalid (table |array )?(size|length)/i.test(errors)
    const detail = /^\w*Error: .*/m.exec(errors)?.[0] ?? ending
    const reason = isMemory ? 'a mod ran out of memory, and was stopped' : `the mods' process ended (${detail})`
    return new Stopped({ plugin: '', event: '', reason, fix: isMemory ? EXCESSES.memory(0).fix : 'Run it again.' })
  }
  const [plugin = '', event = '', part = 'code'] = overrun.activity.split('\n')
  const { what, fix } = EXCESSES[overrun.limit](overrun.amount)
  return new Stopped({ plugin, event, reason: `its ${[event, part].join(' ').trim()} ${what}, and was stopped`, fix })
}
