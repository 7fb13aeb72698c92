import { setFlagsFromString } from 'node:v8'

const ARGUMENT = '--long-lived'

/**
 * How to fork a process that answers a person for hours. V8 compiles on four threads by default, which in a first scroll
 * take every core of a small machine.
 */
export const LONG_LIFE = { args: [ARGUMENT], execArgv: ['--v8-pool-size=1'] }

/**
 * In the child. Now and then a major collection keeps a hundred closed contexts, and V8 would then let the heap grow to
 * four times that before the next. The flag is set here, because Node does not start with one that it does not know.
 */
export function tuneForLongLife(): void {
  if (process.argv.includes(ARGUMENT)) setFlagsFromString('--heap-growing-percent=50')
}
