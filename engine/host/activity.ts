/** What the watchdog's thread can read of the main one, even while a mod holds that in a loop. */
export const SHARED = new SharedArrayBuffer(1024)

/** Indexes into the numbers that lead the shared memory. The name of the running code follows them. */
export const SLOTS = { beats: 0, stallMs: 1, textLength: 2, textStart: 16 } as const

export const numbers = new Int32Array(SHARED, 0, 4)
const text = Buffer.from(SHARED, SLOTS.textStart)
let last = ''

/** Notes whose code is about to run, so that it can be named if it never returns. */
export function noteActivity(plugin: string, event: string, part = 'hook'): void {
  const note = `${plugin}\n${event}\n${part}`
  if (note !== last) numbers[SLOTS.textLength] = text.write((last = note))
}
