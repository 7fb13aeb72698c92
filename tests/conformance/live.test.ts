import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { comparable } from '../../scripts/conformance/probe-result.ts'
import { fixture, makeFolder } from '../support/cli.ts'
import { openMod } from '../support/session.ts'

/** Each is explained in docs/sessions.md. */
const KNOWN_MISSES = {
  busy: ['UserMessage after'],
  data: ['redact a bearer', 'redact an address'],
  'hosted-lifecycle': [
    'events: start',
    'events: say',
    ...['prompt.context', 'prompt.compose', 'prompt.section'].map(event => `~input of ${event}`),
  ],
  lifecycle: ['events: exit'],
  'odd-answers': ['answer a function inside'],
  'own-tool-call': ['events: no such tool'],
  'pane-waits': ['order of two commands'],
  renders: ['20 invalidations at once'],
  throttle: ['2 at once', '3 at once', '5 at once', '5 writes'],
  tools: ['TaskList', 'check with no input'],
}

const readJson = (...path) => JSON.parse(readFileSync(fixture('live', ...path), 'utf8'))

/** The results that the probe saved last, which it logs in pieces. */
async function play(name, story, flags = []) {
  const mod = makeFolder()
  cpSync(fixture('probe'), mod, { recursive: true })
  cpSync(fixture('live', name, 'register.js'), join(mod, 'hooks', 'register.js'))
  let pieces = []
  const onLog = ({ text = '' }) => {
    const [, index, piece] = /@@(\d+):([\w+/=]*)@@/.exec(text) ?? []
    if (piece !== undefined) pieces = [...pieces.slice(0, Number(index)), piece]
  }
  const grants = { allow: flags.filter(flag => flag !== '--allow'), recorded: new Map() }
  const player = await openMod(mod, story, { surface: story.surfaces?.[0] ?? 'terminal', grants, onLog })
  for (const step of story.steps) await player.step(step)
  const saved = atob(pieces.join(''))
    .replace(/\/home\/dev\/[\w./-]*mods\/probe/g, '<root>')
    .replaceAll('/home/dev/forecast', '<cwd>')
    .replaceAll('/home/dev', '<home>')
  return JSON.parse(saved)
}

test.each(readdirSync(fixture('live')))('the probe %s finds what it found in Claude Code', async name => {
  const { probe = {}, ...story } = readJson(name, 'story.json')
  const ours = await play(name, story, probe.flags)
  for (const [id, real] of Object.entries(readJson(name, 'real.json').results)) {
    if (id === 'done' || id.startsWith('#') || probe.uncompared?.includes(id)) continue
    // A call that fails as one with no fixture has invented nothing.
    if (probe.mayRefuse && ours[id]?.rejected !== undefined) continue
    const found = expect.soft(comparable(id, ours[id]), id)
    if (KNOWN_MISSES[name]?.includes(id)) found.not.toEqual(comparable(id, real))
    else found.toEqual(comparable(id, real))
  }
})
