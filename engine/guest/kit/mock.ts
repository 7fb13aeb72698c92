import { Timeline } from './timeline.ts'

type Event = Record<string, unknown>
type Next = ((event: Event) => Promise<Event>) & { signal: AbortSignal }
type On = (event: string, hook: ($: unknown, e: Event, next: Next) => unknown) => unknown

function clock(on: On, start: number, settle: () => Promise<void>): object {
  const timeline = new Timeline(start)
  const hold = (_: unknown, { ms }: Event, { signal }: Next): Promise<Event> =>
    new Promise((resolve, reject) => {
      const cancel = timeline.after(ms as number, () => resolve({ value: undefined }))
      const drop = (): void => {
        cancel()
        reject(signal.reason)
      }
      if (signal.aborted) drop()
      else signal.addEventListener('abort', drop)
    })
  on('clock.now', () => ({ value: timeline.now }))
  for (const event of ['clock.sleep', 'clock.after', 'clock.every']) on(event, hold)

  function set(time: number): Promise<void> {
    if (Number.isFinite(time) && time >= timeline.now) return timeline.moveTo(time, settle)
    throw new TypeError(`The mocked clock is at ${timeline.now} ms and only moves forwards, so not to ${time}`)
  }
  return {
    now: () => timeline.now,
    advance: (ms: number) => set(timeline.now + ms),
    set,
    settle: () => set(timeline.now),
    sleep(ms: number): Promise<void> {
      if (!(ms >= 0)) throw new TypeError('sleep takes a non-negative number of milliseconds')
      return new Promise(resolve => timeline.after(ms, resolve))
    },
  }
}

function store(on: On, entries: Event = {}): void {
  const values = new Map<unknown, { value: unknown; version: number }>()
  let lastVersion = 0
  const write = (key: unknown, value: unknown): void => void values.set(key, { value, version: ++lastVersion })
  const versionOf = (key: unknown): number => values.get(key)?.version ?? 0
  for (const [key, value] of Object.entries(entries)) write(key, value)

  const change =
    (outcome: 'isSet' | 'isDeleted', apply: (e: Event) => unknown) =>
    (_: unknown, e: Event): Event => {
      const isAllowed = e.ifVersion === undefined || e.ifVersion === versionOf(e.key)
      if (isAllowed) apply(e)
      return { value: e.ifVersion === undefined ? undefined : { [outcome]: isAllowed, version: versionOf(e.key) } }
    }
  on('store.get', (_, { key, isVersioned }) => ({
    value: values.get(key)?.value,
    ...(isVersioned === true && { version: versionOf(key) }),
  }))
  on(
    'store.set',
    change('isSet', ({ key, value }) => write(key, value)),
  )
  on(
    'store.delete',
    change('isDeleted', ({ key }) => values.delete(key)),
  )
  on('store.keys', () => ({ value: [...values.keys()] }))
}

function env(on: On, variables: Record<string, string> = {}): void {
  on('env.get', (_, { name }) => ({ value: Object.hasOwn(variables, `${name}`) ? variables[`${name}`] : undefined }))
}

function session(on: On): object {
  const rows: Event[] = []
  on('session.append', async (_, e, next) => {
    const stored = await next(e)
    if (stored.deny === undefined) rows.push({ ...e, ...stored })
    return stored
  })
  return { appended: () => [...rows] }
}

/** The world beneath the plugins, noun by noun: each member only registers hooks of the test's. */
export const createMock = (settle: () => Promise<void>): object =>
  Object.freeze({
    clock: (on: On, options?: { now?: number }) => clock(on, options?.now ?? 0, settle),
    store,
    env,
    session,
  })
