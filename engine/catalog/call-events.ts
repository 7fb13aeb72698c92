import type { EventRule } from './engine-events.ts'
import * as is from './kinds.ts'

/** The `$` calls that are events, by noun. A hook answers one with `{ value }` or `{ deny }`. */
const VERBS = {
  model: 'complete classify fork',
  audio: 'play speak',
  mcp: 'call connect',
  session: `cwd root model turns id messages repo surface surfaces authorize identity usage version info machine redact
    waitUntil`,
  turn: 'abort',
  prompt: 'read paint',
  tool: 'list register',
  command: 'list register',
  config: 'list',
  agent: 'list limits register call',
  ui: 'toast status log notice invalidate open close panes place selection copy view notify cancelNotify blit',
  theme: 'set clear',
  telemetry: 'log mark',
  fs: 'read write remove rename copy list exists stat ancestors',
  store: 'get set delete keys',
  state: 'get set',
  clock: 'now sleep after every',
  http: 'fetch',
  process: 'run spawn hookEnv open send end read signal close',
  settings: 'read',
  env: 'get set',
  wasm: 'compile',
}

const name = is.kind(
  '1 to 64 letters, digits, _ or -',
  value => is.text.fits(value) && /^[\w-]{1,64}$/.test(`${value}`),
)
const onlyTrue = is.optional(is.oneOf(true))
const path = { needs: { path: is.filledText } }
const ends = { needs: { from: is.filledText, to: is.filledText } }
const key = { needs: { key: is.kind('a non-empty string', value => is.text.fits(value) && value !== '') } }
const waits = { needs: { ms: is.wait } }
const SIGNALS = 'TERM KILL INT HUP QUIT USR1 USR2 STOP CONT WINCH'.split(' ').map(name => `SIG${name}`)
const argv = {
  needs: {
    argv: is.kind(
      'a list of strings that starts with the command',
      value => is.listOf(is.text).fits(value) && !!(value as string[])[0],
    ),
  },
}
const address = { pins: 'plugin key id', needs: { plugin: is.text, key: is.text, id: is.optional(is.text) } }
const cached =
  'ui.render prompt.section prompt.context prompt.attachment tool.describe command.describe config.describe'

const RULES: Record<string, EventRule> = {
  'ui.open': {
    pins: 'id',
    needs: {
      id: name,
      title: is.optional(is.text),
      focus: onlyTrue,
      closeOnEscape: onlyTrue,
      holdToasts: onlyTrue,
      wait: onlyTrue,
      rows: is.optional(is.size),
      columns: is.optional(is.size),
      placement: is.optional(is.oneOf('widget', 'full')),
    },
  },
  'ui.close': { pins: 'id', keeps: 'origin', needs: { id: name } },
  'ui.place': { needs: { id: name } },
  'ui.copy': { needs: { text: is.text } },
  'ui.log': { needs: { to: is.oneOf('transcript', 'debug') } },
  'ui.invalidate': { needs: { event: is.oneOf(...cached.split(' '), 'tool.list', 'tool.offer', 'ui.offer') } },
  'ui.blit': { needs: { requestId: is.text, key: is.text } },
  'tool.register': { needs: { name, description: is.filledText } },
  'command.register': { needs: { name, description: is.filledText } },
  'model.complete': { needs: { model: is.filledText, prompt: is.text } },
  'model.fork': { needs: { prompt: is.text } },
  'mcp.connect': { pins: 'server', keeps: 'provider' },
  'session.redact': { needs: { text: is.text }, answer: { value: is.text } },
  'settings.read': { answer: { value: is.record } },
  'telemetry.log': { keeps: 'to' },
  'fs.read': path,
  'fs.write': { needs: { path: is.filledText, text: is.text } },
  'fs.remove': path,
  'fs.list': path,
  'fs.exists': path,
  'fs.stat': path,
  'fs.rename': ends,
  'fs.copy': ends,
  'store.get': key,
  'store.set': key,
  'store.delete': key,
  'state.get': address,
  'state.set': { ...address, needs: { ...address.needs, ifVersion: is.optional(is.count) }, isFinal: true },
  'clock.sleep': waits,
  'clock.after': waits,
  'clock.every': waits,
  'http.fetch': { needs: { url: is.text } },
  'process.run': argv,
  'process.spawn': argv,
  'process.open': argv,
  'process.send': { needs: { text: is.text }, pins: 'token subject' },
  'process.read': { needs: { as: is.oneOf('text', 'bytes') }, pins: 'token subject' },
  'process.signal': { needs: { signal: is.oneOf(...SIGNALS), to: is.oneOf('child', 'group') }, pins: 'token subject' },
  'process.end': { pins: 'token subject' },
  'process.close': { pins: 'token subject' },
  'env.get': { pins: 'name' },
  'env.set': { pins: 'name', isFinal: true },
  'wasm.compile': { keeps: 'path' },
}

/** The rule of a call that has none of its own, such as a method of a plugin's noun. */
export const CALL_RULE: EventRule = { answer: { value: is.anything }, refusal: 'deny' }

export const CALL_EVENTS: Record<string, EventRule> = Object.fromEntries(
  Object.entries(VERBS)
    .flatMap(([noun, verbs]) => verbs.split(/\s+/).map(verb => `${noun}.${verb}`))
    .map(event => [event, { ...CALL_RULE, ...RULES[event] }]),
)
