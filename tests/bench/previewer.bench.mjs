import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { launchOptions } from 'modstage/playwright'
import { chromium } from 'playwright'
import { build } from 'rolldown'
import { startPreviewer } from '../support/previewer.mjs'
import { row } from './rows.mjs'
import { writeFiles } from './write-files.mjs'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const SURFACES = ['terminal', 'desktop', 'vscode', 'mobile']
const STORIES = [
  { name: 'bare' },
  { name: 'conversation', transcript: 'sample' },
  { name: 'windowed', options: { isHooked: true, isWindowed: true } },
  { name: 'hooked', options: { isHooked: true } },
]
const WHEELS = [
  ['bare', 'terminal', 'the terminal'],
  ['bare', 'desktop', 'desktop'],
  ['windowed', 'terminal', 'the terminal with a hook that redraws the rows in view'],
  ['hooked', 'terminal', 'the terminal with a hook that redraws all 100 rows'],
]
const SAVES = 15
const CLAUDE_SAVES = 7
const TICKS = 120
/** The least that a page can do with a tick. What this takes is the browser's and its driver's. */
const EMPTY_PAGE = `<p aria-label="empty"><span class="tile-drawing" data-site="Pane" style="display: block; height: 400px"
  onwheel="this.textContent++; return false">0</span></p>`
const RELOADS = Number(process.env.MODSTAGE_BENCH_RELOADS ?? 500)

/** A pane of 100 rows and a band. The pane opens by itself, so that Claude Code needs no typing to show it. */
const source = edition => `export function register(on, options) {
  let first = 0
  if (options.isHooked) on('ui.scroll', ($, e) => ((first += e.by), $.ui.invalidate('ui.render'), {}))
  on('session.start', async ($, e, next) => {
    await $.ui.open({ id: 'list', title: 'List' })
    return next(e)
  })
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    const row = index => (
      <Box justifyContent="space-between">
        <Text>row {first + index}</Text>
        <Text dimColor>edition ${edition}.</Text>
      </Box>
    )
    const length = options.isWindowed ? e.props.scroll.bodyRows : 100
    return <Box flexDirection="column">{Array.from({ length }, (_, index) => row(index))}</Box>
  })
  on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
    const { Text } = $.ui.resolve(e)
    return <Text>100 rows</Text>
  })
}
`

function writeMod(folder) {
  const files = {
    '.claude-plugin/plugin.json': '{ "name": "list", "version": "1.0.0", "description": "A list" }',
    'hooks/hooks.json': '{ "modules": ["./register.tsx"] }',
    'hooks/register.tsx': source(0),
    'list.stories.json': JSON.stringify(STORIES),
  }
  writeFiles(folder, files)
  let edition = 0
  return {
    next: () => `edition ${edition + 1}.`,
    save: () => writeFileSync(join(folder, 'hooks', 'register.tsx'), source(++edition)),
  }
}

const now = () => performance.timeOrigin + performance.now()
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]

/** In the page. `painted` resolves with the time just after the first paint in which all of `surfaces` have changed. */
function armProbe({ surfaces, text }) {
  const drawings = surfaces.map(surface => document.querySelector(`[aria-label="${surface}"] .tile-drawing`))
  const isThere = () => text === undefined || drawings.every(drawing => drawing.textContent.includes(text))
  window.painted = new Promise(resolve => {
    const observer = new MutationObserver(() => {
      if (!isThere()) return
      observer.disconnect()
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => resolve(performance.timeOrigin + performance.now())
      requestAnimationFrame(() => port2.postMessage(0))
    })
    for (const drawing of drawings)
      observer.observe(drawing, { subtree: true, childList: true, characterData: true, attributeFilter: ['style'] })
  })
}

/** In the page. The listener is passive and stays: adding or removing one that blocks repaints the whole document. */
function noteWheels() {
  const onWheel = ({ timeStamp }) => (window.sentAt = performance.timeOrigin + timeStamp)
  addEventListener('wheel', onWheel, { capture: true, passive: true })
}

async function timeSaves(page, mod, count, pauseMs) {
  const times = []
  while (times.length < count) {
    await page.evaluate(armProbe, { surfaces: SURFACES, text: mod.next() })
    const start = now()
    mod.save()
    times.push((await page.evaluate(() => window.painted)) - start)
    await sleep(pauseMs)
  }
  return times
}

/** The 95th percentile from when the browser is given a tick, its input queue included, to the paint. */
async function timeWheel(page, surface) {
  const { x, y } = await page.locator(`[aria-label="${surface}"] [data-site^="Pane"]`).boundingBox()
  await page.evaluate(noteWheels)
  await page.mouse.move(x + 100, y + 100)
  await sleep(500)
  const ticks = []
  for (let tick = 0; tick < TICKS; tick++) {
    await page.evaluate(armProbe, { surfaces: [surface] })
    await page.mouse.wheel(0, tick % 60 < 30 ? 100 : -100)
    // The page is left alone while it works. The pause is uneven, so that ticks fall on every part of a display frame.
    await sleep(50 + ((tick * 7) % 17))
    ticks.push(await page.evaluate(async () => (await window.painted) - window.sentAt))
  }
  return percentile(ticks, 0.95)
}

/** The resident memory of the server and of the process that the mod runs in. */
function serverMb(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n')
  const own = rows
    .map(row => row.trim().split(/\s+/).map(Number))
    .filter(([id, parent]) => id === pid || parent === pid)
  return own.reduce((sum, [, , kilobytes]) => sum + kilobytes, 0) / 1024
}

/** Memory rises and falls with garbage collection, so the last fifth of the run is held against the second. */
async function memoryRow(page, mod, pid) {
  const cdp = await page.context().newCDPSession(page)
  const samples = []
  for (let done = 0; done < RELOADS; done += 10) {
    await timeSaves(page, mod, 10, 0)
    await cdp.send('HeapProfiler.collectGarbage')
    samples.push(serverMb(pid) + (await cdp.send('Runtime.getHeapUsage')).usedSize / 2 ** 20)
  }
  const fifth = index =>
    percentile(samples.slice((index * samples.length) / 5, ((index + 1) * samples.length) / 5), 0.5)
  return row(
    `memory after ${RELOADS} reloads, against after ${RELOADS / 5} to ${(2 * RELOADS) / 5}`,
    fifth(4),
    fifth(1),
    'MB',
    1.1,
    Math.max(...samples),
  )
}

async function timeClaude(claude, folder) {
  const dir = join(ROOT, 'node_modules', '.cache', 'modstage-bench', 'claude')
  const names = ['claude-build', 'real-terminal', 'emulator']
  const input = names.map(name => join(ROOT, 'app', 'verify', 'claude', `${name}.ts`))
  await build({
    input,
    platform: 'node',
    external: [/^@(lydell|xterm)\//],
    output: { dir, entryFileNames: '[name].mjs', chunkFileNames: '[hash].mjs' },
  })
  const [{ openClaude }, { openRealTerminal }, { screenText }] = await Promise.all(
    names.map(name => import(pathToFileURL(join(dir, `${name}.mjs`)).href)),
  )

  const mod = writeMod(folder)
  const real = await openClaude(claude)
  try {
    const terminal = await openRealTerminal(real, { columns: 160, rows: 40, mods: [folder] })
    const shows = text => terminal.waitFor(text, () => screenText(terminal.screen).some(line => line.includes(text)))
    await shows('edition 0.')
    const times = []
    while (times.length < CLAUDE_SAVES) {
      // Claude Code looks for saves less often once the keyboard is idle, and at times lags soon after a reload.
      terminal.send('\u001b[C')
      await sleep(5000 + 57 * times.length)
      const [text, start] = [mod.next(), now()]
      mod.save()
      await shows(text)
      times.push(now() - start)
    }
    await terminal.close()
    return percentile(times, 0.5)
  } finally {
    real.close()
  }
}

export default async function previewerBench({ claude }) {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  const peer = claude ? await timeClaude(claude, join(folder, 'real')) : undefined
  const mod = writeMod(join(folder, 'ours'))
  const server = await startPreviewer([join(folder, 'ours')], { env: { XDG_CACHE_HOME: folder } })
  // Without the capture flags, so that the page paints at a display's rate.
  const browser = await chromium.launch({ executablePath: (await launchOptions()).executablePath })
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
    const open = async story => {
      await page.goto(`${server.url}?story=${story}`)
      for (const name of SURFACES)
        await page.getByRole('region', { name }).getByText('100 rows').waitFor({ timeout: 120_000 })
    }
    const rows = []
    for (const story of ['conversation', 'bare']) {
      await open(story)
      const ours = percentile(await timeSaves(page, mod, SAVES, 900), 0.5)
      const name = `save to repaint on four surfaces${story === 'bare' ? '' : ', replaying a conversation'}`
      const peakMb = Math.round(serverMb(server.pid))
      rows.unshift(
        peer
          ? row(`${name}, against Claude Code's terminal`, ours, peer, 'ms', 0.25, peakMb)
          : { name, ours, unit: 'ms', peakMb },
      )
    }
    await page.goto(`data:text/html,${encodeURIComponent(EMPTY_PAGE)}`)
    const empty = await timeWheel(page, 'empty')
    for (const [story, surface, where] of WHEELS) {
      await open(story)
      const ours = await timeWheel(page, surface)
      rows.push(row(`wheel to paint on ${where}, against an empty page`, ours, empty, 'ms', 2, serverMb(server.pid)))
    }
    await open('bare')
    return [...rows, await memoryRow(page, mod, server.pid)]
  } finally {
    await browser.close()
    await server.stop()
    rmSync(folder, { recursive: true, force: true })
  }
}
