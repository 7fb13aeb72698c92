import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { Problem } from '../../../engine/protocol/problem.ts'
import { createWorld } from '../../../engine/world/create-world.ts'
import { shownRoot } from '../../../engine/world/setting.ts'
import type { World } from '../../../engine/world/world-contract.ts'
import type { Take } from '../../snapshots/plan.ts'
import type { Mismatch } from '../check.ts'
import type { ClaudeBuild } from '../claude/claude-build.ts'
import { makeHome } from '../claude/home.ts'
import type { Copies } from './copies.ts'
import { differences, Observer } from './observation.ts'
import { appSession, type RealSession, terminalSession } from './real-session.ts'
import { openRelay } from './relay.ts'
import type { Cue, Script } from './script.ts'

export type Performance = Take & Copies & { script: Script; socket: string; listener: string; floor: string }

/** The first cue after which the real engine differs from modstage. */
export type Difference = { cue: number; mismatches: Mismatch[] }

/** How long the real engine must have been silent: before a timer fires, to be at rest, to agree and to differ. */
const QUIET_MS = { timer: 40, resting: 200, agreeing: 300, differing: 2500 }
const CUE_LIMIT_MS = 15_000
const START_LIMIT_MS = 30_000
const RELOAD_LIMIT_MS = 5000
/** For a call that a timer or an input leads to, if it leads to any. */
const REACTION_MS = 400
const LOOK_EVERY_MS = 10

/** The story's world, with no mod above it. */
export const openWorld = ({ story, surface, theme }: Take, { mods }: Copies): World =>
  createWorld({
    mods,
    story,
    surface,
    theme,
    onLog() {},
    onChange() {},
    acting: () => ({ surface, window: { columns: 80, isFullscreen: false } }),
  })

/** Plays a script in the real engine, up to the first difference. */
export async function perform(build: ClaudeBuild, play: Performance): Promise<Difference | undefined> {
  const { script, surface, theme, story, mods, socket } = play
  const [home, world, observer] = [makeHome(build, theme), openWorld(play, play), new Observer()]
  const relay = await openRelay({
    socket,
    paths: [[home.project, world.cwd], ...mods.map((mod): [string, string] => [mod.root, shownRoot(mod)])],
    answer: world.answer,
    onSighting: sighting => observer.add(sighting),
  })
  let session: RealSession | undefined
  let sites: Cue['sites'] = []

  /** Resolves with whether `isOver` came true in time. It is told how long the engine has been silent. */
  async function until(limitMs: number, isOver: (quietMs: number) => boolean): Promise<boolean> {
    for (const start = performance.now(); performance.now() - start < limitMs; await sleep(LOOK_EVERY_MS)) {
      session?.draw(sites)
      if (isOver(performance.now() - Math.max(start, relay.heardAt))) return true
    }
    return false
  }

  async function reaction(to: () => unknown): Promise<void> {
    const before = relay.heardAt
    await to()
    await until(REACTION_MS, () => relay.heardAt > before)
    await until(REACTION_MS, quietMs => quietMs >= QUIET_MS.timer)
  }

  async function follow(cue: Cue): Promise<Mismatch[]> {
    // A pane is drawn as soon as it opens. Any other site takes its new props once the engine is at rest.
    sites = [...cue.sites.filter(({ component }) => component === 'Pane'), ...sites]
    for (const input of cue.inputs) {
      if (input.type === 'world') await world.change({ ...input.fields, now: undefined })
      else if (input.type === 'reload') {
        const savedAt = performance.now()
        appendFileSync(play.moduleFile, '\n// saved\n')
        await session?.send(input)
        await until(RELOAD_LIMIT_MS, () => relay.heardAt > savedAt)
      } else await (input.type === 'bytes' ? session?.send(input) : reaction(() => session?.send(input)))
    }
    const isCommand = cue.inputs.some(({ type }) => type === 'command')
    let mismatches: Mismatch[] = []
    const { clock } = world
    const isDue = (): boolean => (clock.nextDue ?? Infinity) <= cue.now
    for (;;) {
      while (isDue()) await reaction(() => clock.fireNext(cue.now))
      await until(CUE_LIMIT_MS, quietMs => {
        // A hook that sleeps may not have said so yet.
        if (quietMs >= QUIET_MS.resting && !isDue()) {
          clock.jumpTo(cue.now)
          sites = cue.sites
        }
        mismatches = differences(observer.look(cue.hooks, isCommand), cue.expected)
        return isDue() || quietMs >= QUIET_MS[mismatches.length > 0 ? 'differing' : 'agreeing']
      })
      if (!isDue()) return mismatches
    }
  }

  try {
    const options = { ...home, mods: [play.listener, ...mods.map(({ root }) => root), play.floor] }
    const { columns, rows, isFullscreen: fullscreen } = script.window
    session = await (surface === 'desktop' || surface === 'vscode'
      ? appSession(build, { ...options, surface })
      : terminalSession(build, { ...options, columns, rows, fullscreen, theme, hyperlinks: story.device?.hyperlinks }))
    // The floor hears of the start unless the mod keeps that to itself, and then the listener does.
    if (!(await until(START_LIMIT_MS, () => relay.isFloorReady))) {
      throw new Problem(`Claude Code ${build.version} did not load the plugin that answers the mod's calls.`, {
        fix: 'Look for a newer modstage, or leave --sessions out.',
        exitCode: 2,
      })
    }
    await until(REACTION_MS * 5, () => observer.saw('session.start'))
    for (const [index, cue] of script.cues.entries()) {
      const mismatches = await follow(cue)
      if (mismatches.length > 0) return { cue: index, mismatches }
      observer.forgetEvents()
    }
    return undefined
  } finally {
    await session?.close()
    relay.close()
    world.close()
  }
}
