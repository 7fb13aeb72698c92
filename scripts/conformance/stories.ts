import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { paneFill, readLines } from '../../app/verify/claude/emulator.ts'
import type { Recording } from './recording.ts'
import { siteBody } from './site-body.ts'
import { type Site, type WatchedMod, watchMod } from './watched-mod.ts'

type Pair = [number, number]
type Step =
  | { command: string }
  | { wheel: number; at?: Pair }
  | { hover: Pair }
  | { click: Pair }
  | { drag: [Pair, Pair] }
  | { key: string }
  | { type: string }
  | { resize: Pair }
type Story = {
  mod: string
  with?: string[]
  columns: number
  rows: number
  fullscreen: boolean
  site?: Site
  steps: Step[]
  frames?: unknown
}

const CSI = '\x1b['
const SEQUENCES = {
  up: 'A',
  down: 'B',
  right: 'C',
  left: 'D',
  end: 'F',
  home: 'H',
  'shift+tab': 'Z',
  delete: '3~',
  pageup: '5~',
  pagedown: '6~',
}
const KEYS = new Map([
  ...Object.entries(SEQUENCES).map(([name, sequence]) => [name, CSI + sequence] as const),
  ...Object.entries({ tab: '\t', return: '\r', escape: '\x1b', backspace: '\x7f', space: ' ' }),
])
/** The button numbers of SGR mouse reports. */
const MOUSE = { left: 0, drag: 32, move: 35, wheelUp: 64, wheelDown: 65 }

const BETWEEN_INPUTS_MS = 60
/** Longer than a double click and a resize's debounce, and slow enough that the wheel does not accelerate. */
const AFTER_STEP_MS = 650
/** Claude Code drops a wheel tick that turns round sooner than this. */
const WHEEL_TURN_MS = 1800

const keyBytes = (key: string): string =>
  KEYS.get(key) ?? (key.startsWith('ctrl+') ? String.fromCharCode(key.charCodeAt('ctrl+'.length) & 0x1f) : key)

function inputsOf(step: Exclude<Step, { command: string } | { resize: Pair }>, mod: WatchedMod, site: Site): string[] {
  if ('key' in step) return step.key.split(' ').map(keyBytes)
  if ('type' in step) return Array.from(step.type)
  const body = siteBody(mod, site)
  if (!body) throw new Error(`No ${site} is on the screen for ${JSON.stringify(step)}`)
  const report = (button: number, [column, row]: Pair, final = 'M'): string =>
    `${CSI}<${button};${body.left + column + 1};${body.top + row + 1}${final}`
  if ('wheel' in step) return [report(step.wheel > 0 ? MOUSE.wheelDown : MOUSE.wheelUp, step.at ?? [0, 0])]
  if ('hover' in step) return [report(MOUSE.move, step.hover)]
  if ('click' in step) return [report(MOUSE.left, step.click), report(MOUSE.left, step.click, 'm')]
  const [from, to] = step.drag
  return [report(MOUSE.left, from), report(MOUSE.drag, to), report(MOUSE.left, to, 'm')]
}

async function play(step: Step, mod: WatchedMod, site: Site): Promise<void> {
  if ('command' in step) await mod.command(step.command)
  else if ('resize' in step) mod.resize(...step.resize)
  else {
    for (const bytes of inputsOf(step, mod, site)) {
      mod.send(bytes)
      await mod.stillFor(BETWEEN_INPUTS_MS)
    }
  }
  await mod.stillFor(AFTER_STEP_MS)
}

function frameOf(mod: WatchedMod, site: Site, heardBefore: number): object {
  const events = mod
    .heard()
    .slice(heardBefore)
    .filter(({ event }) => event !== 'ui.render' && event !== 'command.run')
  const [body, render] = [siteBody(mod, site), mod.lastRender(site)]
  if (!body || !render) return { lines: [], events }
  const { requestId, props, viewport } = render
  const fill = site === 'Pane' && props.placement !== 'inline' ? paneFill(mod.screen) : undefined
  return { lines: readLines(mod.screen, body, fill), body, lastRender: { requestId, props, viewport }, events }
}

export const storyRecording = (file: string, modsFolder: string): Recording => ({
  file,
  async record(build) {
    const story = { ...(JSON.parse(readFileSync(file, 'utf8')) as Story), frames: undefined }
    const { site = 'Pane' } = story
    const folders = [story.mod, ...(story.with ?? [])].map(name => join(modsFolder, name))
    const mod = await watchMod(build, folders, story)
    const frames: string[] = []
    let lastWheel = 0
    for (const step of story.steps) {
      if ('wheel' in step) {
        if (step.wheel * lastWheel < 0) await sleep(WHEEL_TURN_MS)
        lastWheel = step.wheel
      }
      const heardBefore = mod.heard().length
      await play(step, mod, site)
      frames.push(JSON.stringify(frameOf(mod, site, heardBefore)))
    }
    await mod.close()
    return `${JSON.stringify(story).slice(0, -1)},"frames":[\n${frames.join(',\n')}\n]}\n`
  },
})
