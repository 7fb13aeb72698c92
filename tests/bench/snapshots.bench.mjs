// Passing graphical snapshots through the built CLI, start-up included: a dashboard that changes at each of five steps.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { availableParallelism, tmpdir } from 'node:os'
import { extname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'rolldown'
import { timeNode } from './time-process.mjs'
import { row } from './rows.mjs'
import { writeFiles } from './write-files.mjs'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const CLI = join(ROOT, 'bin', 'modstage.js')
const SURFACES = ['desktop', 'vscode', 'mobile']
const STEPS = 5
const WORKERS = String(Math.min(4, availableParallelism()))
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' }

const SOURCE = `
let count = 0
export function register(on) {
  on('session.start', async ($, e, next) => (await $.command.register({ name: 'show', description: 'Show' }), next(e)))
  on('command.run', { command: 'show' }, async ($, e) => {
    count = Number(e.args)
    await $.ui.open({ id: 'jobs', title: 'Jobs' })
    $.ui.invalidate('ui.render')
    return {}
  })
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Button, Text } = $.ui.resolve(e)
    const job = row => <Box justifyContent="space-between"><Text>job {count + row}</Text><Text color="success">{row * 7} s</Text></Box>
    return (
      <Box flexDirection="column" gap={1}>
        <Box borderStyle="round" flexDirection="column">{Array.from({ length: 12 }, (_, row) => job(row))}</Box>
        <Button key="again" label="Run again" onPress={() => {}} />
      </Box>
    )
  })
}`

export function writeMod(folder, snapshots) {
  const stories = Array.from({ length: snapshots / STEPS / SURFACES.length }, (_, story) => ({
    name: `story ${story}`,
    surfaces: SURFACES,
    steps: Array.from({ length: STEPS }, (_, step) => [
      { command: `show ${story * STEPS + step}` },
      { snapshot: `step ${step}` },
    ]).flat(),
  }))
  const files = {
    '.claude-plugin/plugin.json': '{ "name": "jobs", "version": "1.0.0", "description": "Lists jobs" }',
    'hooks/hooks.json': '{ "modules": ["./register.tsx"] }',
    'hooks/register.tsx': SOURCE,
    'stories/jobs.stories.json': JSON.stringify(stories),
  }
  return writeFiles(folder, files)
}

async function timeSnap(mod) {
  await timeNode([CLI, 'snap', mod, '--workers', WORKERS, '--update'])
  return timeNode([CLI, 'snap', mod, '--workers', WORKERS, '--pixels', 'require'])
}

async function loadInternals() {
  const file = join(ROOT, 'dist', 'bench', 'internals.js')
  const input = fileURLToPath(new URL('snapshots/internals.ts', import.meta.url))
  await build({
    input,
    platform: 'node',
    external: id => /^[@a-z][^:]/.test(id),
    output: { file, codeSplitting: false },
  })
  return import(pathToFileURL(file).href)
}

async function shotsOf(folder, { openHeadless, loadMod, loadStories, playStory, capturedSites }) {
  const { host, measure, close } = openHeadless()
  const mod = await loadMod(folder)
  const shots = []
  for (const story of await loadStories({ host, measure, mod })) {
    for (const surface of SURFACES) {
      for await (const { step, outcome } of playStory({ host, measure, mod, story, surface, theme: 'dark' })) {
        if (step?.snapshot)
          shots.push({ frame: { ...outcome.frame, sites: [] }, sites: capturedSites(outcome.frame, story) })
      }
    }
  }
  await close()
  return shots
}

/** Ready-made frames through one warm page, with no mod and no comparison. The pictures become the peer's baselines. */
async function timeBareCaptures(shots, folder, { openCamera }) {
  const started = performance.now()
  const camera = openCamera()
  const pictures = []
  for (const shot of shots) pictures.push(await camera.capture(shot))
  await camera.close()
  const seconds = (performance.now() - started) / 1000
  pictures.forEach((png, index) => writeFileSync(join(folder, `${index}.png`), png))
  return seconds
}

async function timePlaywright(shots, folder) {
  const server = createServer(({ url }, response) => {
    response.setHeader('Content-Type', TYPES[extname(url)] ?? 'application/octet-stream')
    response.end(readFileSync(join(ROOT, 'dist', 'web', url)))
  })
  await new Promise(resolve => server.listen(0, '127.0.0.1', resolve))
  const file = join(folder, 'shots.json')
  writeFileSync(file, JSON.stringify(shots))
  const env = {
    ...process.env,
    BENCH_SHOTS: file,
    BENCH_WORKERS: WORKERS,
    BENCH_URL: `http://127.0.0.1:${server.address().port}`,
  }
  const config = fileURLToPath(new URL('snapshots/peer.config.mjs', import.meta.url))
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli')
  const { seconds } = await timeNode([playwright, 'test', '--config', config], { env }).finally(() => server.close())
  return seconds
}

export default async () => {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  try {
    const internals = await loadInternals()
    const small = await timeSnap(writeMod(join(folder, 'small'), 300))
    const shots = await shotsOf(join(folder, 'small'), internals)
    const bare = await timeBareCaptures(shots, folder, internals)
    const usual = await timePlaywright(shots, folder)
    const large = await timeSnap(writeMod(join(folder, 'large'), 3000))
    const rowOf = (name, { peakMb }, ...figures) => row(name, ...figures, peakMb)
    return [
      rowOf('300 graphical snapshots, against `goto` + `toHaveScreenshot`', small, small.seconds, usual, 's', 0.1),
      rowOf('300 graphical snapshots, against bare captures', small, small.seconds, bare, 's', 2),
      rowOf('3,000 graphical snapshots, against 300', large, large.seconds, small.seconds, 's', 11),
      rowOf('Memory for 3,000 graphical snapshots, against 300', large, large.peakMb, small.peakMb, 'MB', 1.25),
    ]
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
