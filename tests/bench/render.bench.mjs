// Through the built CLI, start-up included: pictures against each other and Playwright, and a GIF's and an export's cost.
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findBrowser } from 'modstage'
import { GifReader } from 'omggif'
import { timeNode } from './time-process.mjs'
import { median, row } from './rows.mjs'

const here = path => fileURLToPath(new URL(path, import.meta.url))
const CLI = here('../../bin/modstage.js')
const ROUNDS = 5
const FILES = ['cart.ts', 'email.ts', 'index.ts']

async function pictureRows(mod, folder) {
  const out = join(folder, 'picture.png')
  const commands = {
    bare: [here('./render/bare-playwright.mjs'), await findBrowser(), out],
    one: [CLI, 'render', mod, '--surface', 'desktop', '--out', out],
    all: [CLI, 'render', mod, '--surface', 'all', '--out', out],
  }
  const times = { bare: [], one: [], all: [] }
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, args] of Object.entries(commands)) times[name].push((await timeNode(args)).seconds)
  const [bare, one, all] = Object.values(times).map(median)
  return [
    row('A picture of desktop, against a bare Playwright launch and screenshot', one, bare, 's', 1.5),
    row('A picture of all four surfaces, against desktop alone', all, one, 's', 1.3),
  ]
}

/** The default story, and then this many presses that each open another file. */
async function film(mod, folder, presses) {
  const [out, peak] = [join(folder, 'demo.gif'), join(folder, 'peak')]
  const steps = Array.from({ length: presses }, (_, index) => ({ press: FILES[(index + 1) % FILES.length] }))
  const flags = ['--story', 'a click opens a file', '--step', JSON.stringify(steps), '--out', out]
  const env = { ...process.env, PEAK_FILE: peak }
  const { seconds } = await timeNode(['--require', here('./render/write-peak.cjs'), CLI, 'render', mod, ...flags], {
    env,
  })
  const gif = new GifReader(readFileSync(out))
  const delays = Array.from({ length: gif.numFrames() }, (_, frame) => gif.frameInfo(frame).delay / 100)
  const playing = delays.reduce((sum, delay) => sum + delay)
  return { seconds, playing, megabytes: statSync(out).size / 1e6, peakMb: Number(readFileSync(peak, 'utf8')) / 1024 }
}

async function gifRows(mod, folder) {
  // With the story's own two, these are 5 steps and 50.
  const [short, long] = [await film(mod, folder, 3), await film(mod, folder, 48)]
  return [
    row('Making a terminal GIF, against its playing time', short.seconds, short.playing, 's', 0.5),
    row(`A terminal GIF of ${Math.round(short.playing)} s, against 1 MB`, short.megabytes, 1, 'MB', 1),
    row('A GIF of ten times the steps: time', long.seconds, short.seconds, 's', 12),
    row('A GIF of ten times the steps: peak memory', long.peakMb, short.peakMb, 'MB', 1.5),
  ]
}

async function exportRow(mod, folder) {
  const out = join(folder, 'mod.html')
  await timeNode([CLI, 'export', mod, '--out', out])
  return row('The export of file-browser, against 2 MB', statSync(out).size / 1e6, 2, 'MB', 1)
}

export default async () => {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  const mod = join(folder, 'file-browser')
  try {
    cpSync(here('../../examples/file-browser'), mod, { recursive: true })
    return [...(await pictureRows(mod, folder)), ...(await gifRows(mod, folder)), await exportRow(mod, folder)]
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
