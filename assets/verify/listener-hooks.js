// Runs above the mod, in Claude Code and in modstage alike. It reports what the mod hears, draws and shows.
import { post } from './post.js'
import { CWD, MOD, SHOWN_CALLS, STREAMS } from './setup.js'

const ADDRESSED = ['ui.render', 'ui.press', 'ui.input', 'ui.select', 'ui.focus']
/** The process may be gone as soon as one of these has been answered. */
const ENDINGS = ['classic.SessionEnd', 'session.detach', 'session.end']
const born = Date.now()
let count = 0

async function watch($, e, next) {
  const { event, origin } = next
  const order = [born, count++]
  const report = more => post($, { type: 'sighting', order, event, input: e, ...more }).catch(() => {})
  if (origin.plugin === MOD && SHOWN_CALLS.includes(event)) report({ isCall: true })
  if (origin.plugin !== 'engine') return next(e)
  const result = await next(event === 'session.start' ? { ...e, cwd: CWD } : e)
  const isHeard = next.trace.some(({ plugin }) => plugin === MOD)
  // The band and the row beside the prompt are drawn once for each plugin.
  if (event === 'ui.render' && !isHeard && (e.plugin ?? MOD) !== MOD) return result
  if (event === 'ui.render') report({ isHeard, result, reached: next.trace.at(-1)?.received?.props })
  else if (ENDINGS.includes(event)) await report({ isHeard })
  else if (isHeard || event === 'session.start') report({ isHeard, result: event === 'command.run' ? result : undefined })
  return result
}

export function register(on) {
  on('ui.render', { plugin: '*' }, watch)
  on('ui.press', { plugin: '*' }, watch)
  on('ui.input', { plugin: '*' }, watch)
  on('ui.select', { plugin: '*' }, watch)
  on('ui.focus', { plugin: '*' }, watch)
  on('*', ($, e, next) => {
    const isPassed = [...ADDRESSED, ...STREAMS, 'engine.create', 'ui.resolve'].includes(next.event)
    return isPassed ? next(e) : watch($, e, next)
  })
}
