import { Worker } from 'node:worker_threads'
import { LIMITS, MAX_TIMER_MS } from '../limits.ts'
import { numbers, SHARED, SLOTS } from '../activity.ts'

/** The last thing that a stopped child writes to its standard output. */
export type Overrun = { limit: 'time' | 'memory'; amount: number; activity: string }

type Watch = { shared: SharedArrayBuffer; slots: typeof SLOTS; memoryMb: number; parent: number; periodMs: number }

const PERIOD_MS = 40

/** Runs on a thread of its own, from its source text: it may use nothing of this module. */
function watch(): void {
  const { shared, slots, memoryMb, parent, periodMs } = process.getBuiltinModule('node:worker_threads')
    .workerData as Watch
  const values = new Int32Array(shared, 0, 4)
  const processorMs = (): number => Object.values(process.cpuUsage()).reduce((sum, one) => sum + one / 1000, 0)
  const isOrphan = (): boolean => {
    try {
      return !process.kill(parent, 0) || process.ppid !== parent
    } catch {
      return true
    }
  }
  const overrunOf = (limit: Overrun['limit'], amount: number): Overrun => {
    const activity = Buffer.from(shared, slots.textStart, values[slots.textLength]).toString()
    return { limit, amount, activity }
  }
  let beat = { count: -1, processorMs: 0, at: 0 }
  let overrun: Overrun | undefined
  while (!overrun && !isOrphan()) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, periodMs)
    const count = Atomics.load(values, slots.beats)
    if (count !== beat.count) beat = { count, processorMs: processorMs(), at: performance.now() }
    // Processor time, so that a busy machine or a sleeping laptop stops no mod.
    const stalledMs = Math.min(processorMs() - beat.processorMs, performance.now() - beat.at)
    if (stalledMs > values[slots.stallMs]!) overrun = overrunOf('time', values[slots.stallMs]!)
    if (process.memoryUsage.rss() > memoryMb * 2 ** 20) overrun = overrunOf('memory', memoryMb)
  }
  try {
    if (overrun) process.getBuiltinModule('node:fs').writeSync(1, JSON.stringify(overrun))
  } finally {
    process.kill(process.pid, 'SIGKILL')
  }
}

/** How long the main thread may now run without a break. */
export function allowStall(ms: number = LIMITS.stallMs): void {
  Atomics.store(numbers, SLOTS.stallMs, Math.min(ms, MAX_TIMER_MS))
  Atomics.add(numbers, SLOTS.beats, 1)
}

/** Ends this process when a mod stalls it or fills its memory, and when its parent is gone. */
export function startWatchdog(): void {
  allowStall()
  setInterval(() => Atomics.add(numbers, SLOTS.beats, 1), 100).unref()
  const workerData: Watch = {
    shared: SHARED,
    slots: SLOTS,
    memoryMb: LIMITS.memoryMb,
    parent: process.ppid,
    periodMs: PERIOD_MS,
  }
  new Worker(`(${watch})()`, { eval: true, workerData, execArgv: [] }).unref()
}
