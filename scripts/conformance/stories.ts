import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { paneFill, readLines } from '../../app/verify/claude/emulator.ts'
import {
  AFTER_GESTURE_MS,
  BETWEEN_INPUTS_MS,
  keyBytes,
  mouseBytes,
  WHEEL_TURN_MS,
} from '../../app/verify/claude/input-bytes.ts'
import { parseKey } from '../../engine/sites/keys.ts'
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

function inputsOf(step: Exclude<Step, { command: string } | { resize: Pair }>, mod: WatchedMod, site: Site): string[] {
  if ('key' in step) return step.key.split(' ').map(key => keyBytes(parseKey(key) ?? { key }) ?? '')
  if ('type' in step) return Array.from(step.type)
  const body = siteBody(mod, site)
  if (!body) throw new Error(`No ${site} is on the screen for ${JSON.stringify(step)}`)
  const report = (action: Parameters<typeof mouseBytes>[0], [column, row]: Pair): string =>
    mouseBytes(action, { column: body.left + column, row: body.top + row })
  if ('wheel' in step) return [report(step.wheel > 0 ? 'wheelDown' : 'wheelUp', step.at ?? [0, 0])]
  if ('hover' in step) return [report('move', step.hover)]
  if ('click' in step) return [report('down', step.click), report('up', step.click)]
  const [from, to] = step.drag
  return [report('down', from), report('drag', to), report('up', to)]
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
  await mod.stillFor(AFTER_GESTURE_MS)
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
