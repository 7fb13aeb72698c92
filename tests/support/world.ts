import { setImmediate as nextTurn } from 'node:timers/promises'
import { createWorld } from '../../engine/world/create-world.ts'
import { makeFolder } from './cli.ts'

/** A session's wait, where there is no mod to wait for. */
export async function rest(next) {
  do await nextTurn()
  while (await next?.())
}

/** A started world with no mod above it: `played` has each event that it raised, and `call` is a mod's `$` call. */
export async function openWorld(story = {}, options = {}) {
  const [played, log] = [[], []]
  const world = createWorld({
    mods: [{ name: 'sample', root: makeFolder({ 'data.txt': 'mine' }), manifest: {} }],
    story: { name: 'test', origin: 'written', ...story },
    surface: 'terminal',
    theme: 'dark',
    onLog: entry => log.push(entry),
    onChange() {},
    acting: () => ({ surface: 'terminal', window: { columns: story.columns ?? 160, isFullscreen: true } }),
    onPlayed: event => played.push({ ...event, now: world.clock.now() }),
    ...options,
  })
  await world.start({ runtime: () => ({ hears: () => false, registrations: [] }), rest, settle: rest })
  const answer = async (event, input = {}, more = {}) =>
    world.answer({ event, input, plugin: 'sample', signal: new AbortController().signal, emit() {}, ...more })
  const call = async (...args) => (await answer(...args)).value
  const inputs = name => played.filter(({ event }) => event === name).map(({ input }) => input)
  return { world, played, log, answer, call, inputs }
}
