// The entry of the process that mods run in.
import type { LogEntry } from '../protocol/log.ts'
import type { CheckInline } from './kit/inline-plugin.ts'
import { runTestFile } from './kit/run-test-file.ts'
import { Channel, type Message } from './process/channel.ts'
import { collectEvery } from './process/collect-garbage.ts'
import { startCounting, stopCounting } from './process/count-code.ts'
import { forbidFunctionConstructors } from './process/no-eval.ts'
import { catchStrays } from './process/strays.ts'
import { startWatchdog } from './process/watchdog.ts'
import type { ChildMethods, ParentMethods, RuntimeNotices } from './wire.ts'
import { readExports } from './read-exports.ts'
import { stockRealms } from './realm/spare-realms.ts'
import { type Notify, SessionRuntime } from './session-runtime.ts'

const runtimes = new Map<number, SessionRuntime>()
const noteClosed = collectEvery(64)

let lastSend = Promise.resolve()

function send(message: Message): void {
  let onSent = (): void => {}
  lastSend = new Promise(resolve => (onSent = resolve))
  process.send!(message, () => onSent())
}

/** What a mod itself says goes at once: it may be the last thing before a loop that ends this process. */
function canWait(name: keyof RuntimeNotices, [first]: unknown[]): boolean {
  if (name !== 'log') return true
  const entry = first as LogEntry
  return entry.type === 'event' || (entry.type === 'debug' && entry.category === 'hooks' && entry.level === 'debug')
}

const checkInline: CheckInline = source => channel.ask('checkInline', source)

const channel: Channel<ParentMethods, ChildMethods> = new Channel(
  send,
  {
    open(id, request) {
      const notify: Notify = (name, ...args) =>
        channel[canWait(name, args) ? 'mention' : 'tell']('notice', id, name, args)
      runtimes.set(id, new SessionRuntime(request, notify, checkInline))
    },
    request(id, now, name, args) {
      const runtime = runtimes.get(id)
      if (!runtime) throw new Error('This runtime is closed.')
      runtime.setTime(now)
      return Reflect.apply(runtime[name], runtime, args)
    },
    close(id) {
      runtimes.get(id)?.close()
      runtimes.delete(id)
      noteClosed()
    },
    readExports,
    stockRealms,
    startCounting,
    stopCounting,
    ping() {},
    runTestFile: (run, request) =>
      runTestFile(request, {
        checkInline,
        report(event) {
          channel.tell('testEvent', run, event)
          return lastSend
        },
      }),
  },
  { beforeReceipt: () => runtimes.forEach(runtime => runtime.rest()) },
)

startWatchdog()
catchStrays()
forbidFunctionConstructors()
process.on('message', message => channel.receive(message as Message))
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
// Ctrl+C reaches the whole process group. The parent decides what ends, and this process ends with it.
process.on('SIGINT', () => {})
