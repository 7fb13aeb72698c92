// Replays a 20 MB and a 200 MB transcript through the built CLI, with a mod that hears every turn and tool call.
import { spawnSync } from 'node:child_process'
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const RECORDING = new URL('../fixtures/transcript/transcript.jsonl', import.meta.url)
const TURNS_IN_RECORDING = 9
const MAX_TIME_RATIO = 12
const MAX_MEMORY_RATIO = 2

const FILES = {
  '.claude-plugin/plugin.json': '{ "name": "counter", "version": "1.0.0", "description": "Counts turns" }',
  'hooks/hooks.json': '{ "modules": ["./register.tsx"] }',
  'hooks/register.tsx': `
    let [turns, calls] = [0, 0]
    export const register = on => {
      on('tool.call', ($, e, next) => (calls++, next(e)))
      on('turn.complete', ($, e, next) => (turns++, $.ui.invalidate('ui.render'), next(e)))
      on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
        const { Text } = $.ui.resolve(e)
        return <Text>{turns} turns, {calls} calls</Text>
      })
    }`,
  'peak.mjs': "process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`))",
}

/** The recorded session over and over, each copy with its own ids and a minute later. Gives the number of turns. */
function writeTranscript(file, megabytes) {
  // The recording's files are a few lines long. One is made 100 KB, as the results that fill real transcripts are.
  const text = readFileSync(RECORDING, 'utf8').replaceAll('// Adds up a cart, in cents.', line => line.repeat(3600))
  const copies = Math.ceil((megabytes * 2 ** 20) / Buffer.byteLength(text))
  const descriptor = openSync(file, 'w')
  for (let copy = 0; copy < copies; copy++) {
    const tag = copy.toString(16).padStart(8, '0')
    const later = time => new Date(Date.parse(time) + copy * 60_000).toISOString()
    const unique = text.replace(
      /(-[\da-f]{4}-[\da-f]{4})[\da-f]{8}|((?:msg|toolu)_)\w{8}/g,
      (_, a, b) => (a ?? b) + tag,
    )
    writeSync(descriptor, unique.replace(/(?<="timestamp":")[^"]+/g, later))
  }
  closeSync(descriptor)
  return copies * TURNS_IN_RECORDING
}

function measure(folder, megabytes) {
  const file = join(folder, `${megabytes}.jsonl`)
  const turns = writeTranscript(file, megabytes)
  const args = ['--import', pathToFileURL(join(folder, 'peak.mjs')).href, CLI, 'render', folder, '--transcript', file]
  const started = performance.now()
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  const ms = performance.now() - started
  rmSync(file)
  if (!stdout.includes(`${turns} turns`)) throw new Error(`The replay did not play ${turns} turns:\n${stdout}${stderr}`)
  return { ms, peakMb: Math.round(Number(/peak (\d+)\s*$/.exec(stderr)[1]) / 1024) }
}

export default async () => {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  try {
    for (const name of ['.claude-plugin', 'hooks']) mkdirSync(join(folder, name))
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text)
    const [small, large] = [20, 200].map(megabytes => measure(folder, megabytes))
    const row = (name, key, unit, target) => {
      const ratio = large[key] / small[key]
      return {
        name,
        ours: large[key],
        peer: small[key],
        unit,
        ratio,
        target: `≤ ${target}`,
        isMet: ratio <= target,
        peakMb: large.peakMb,
      }
    }
    return [
      row('Replay a 200 MB transcript, against a 20 MB one', 'ms', 'ms', MAX_TIME_RATIO),
      row('Peak memory of that replay, against the 20 MB one', 'peakMb', 'MB', MAX_MEMORY_RATIO),
    ]
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
