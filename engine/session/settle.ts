import type { Fault } from '../protocol/fault.ts'
import { arrangeSites, mountSites } from './arrange-sites.ts'
import { drawSite, isHooked, isOutdated } from './draw-site.ts'
import { pluginsHooking } from './hooked.ts'
import { refreshHover } from './locate.ts'
import { ageToasts } from './notices.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'
import { wholeFrame } from './take-outcome.ts'
import { raiseFault } from './transcript-rows.ts'

/** How often a site may be drawn for one cause. One that has looped before is cut short sooner. */
const MOST_DRAWINGS = { first: 50, again: 3 }
const MOST_ROUNDS = 1000

function reportLoop(stage: Stage, site?: Site): void {
  const component = site?.request.component
  const plugin =
    site?.plugins[0] ??
    (component && pluginsHooking(stage.runtime.registrations, component)[0]) ??
    stage.options.mod.name
  const reason = site ? 'each drawing asks for another' : 'its calls never come to rest'
  const fault: Fault = {
    kind: 'redraw-loop',
    plugin,
    event: 'ui.render',
    ...(component && { component }),
    message: `${plugin}: ${site ? `ui.render (${component})` : 'the mod'} never settles: ${reason}`,
    reason,
    place: site?.answer?.drawing.sources[''],
    fix: 'Call $.ui.invalidate or write $.state only when something has changed, and animate from $.clock.',
  }
  raiseFault(stage, fault)
}

async function drawAndTell(stage: Stage, site: Site): Promise<void> {
  const before = site.tree
  await drawSite(stage, site)
  const isFixed = site.request.seat === 'dock' && site.offset === 0 && !site.anchor
  if (isFixed && site.tree !== before) stage.options.onRedrawn?.(() => wholeFrame(stage))
}

/** Starts drawing each site that is out of date, and tells whether there was one. */
function startDrawing(stage: Stage, drawings: Map<Site, number>): boolean {
  mountSites(stage)
  const due = stage.shown.filter(site => {
    if (site.isDrawing || (stage.isReplaying && !isHooked(stage, site))) return false
    if (isOutdated(stage, site)) site.needs = 'answer'
    if (!site.needs) return false
    const count = drawings.get(site) ?? 0
    const most = site.hasLooped ? MOST_DRAWINGS.again : MOST_DRAWINGS.first
    drawings.set(site, count + 1)
    if (count < most) return true
    Object.assign(site, { needs: undefined, hasLooped: true })
    if (count === most) reportLoop(stage, site)
    return false
  })
  for (const site of due) stage.launch(drawAndTell(stage, site))
  return due.length > 0
}

function wakeWaiters(stage: Stage): boolean {
  const waiters = stage.drawnWaiters.splice(0)
  for (const wake of waiters) wake()
  return waiters.length > 0
}

async function runToRest(stage: Stage): Promise<void> {
  const { activity, runtime, world } = stage
  const drawings = new Map<Site, number>()
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const isQuiet = await activity.quiet(
      () => runtime.idle(),
      () => world.pending(),
      MOST_ROUNDS,
    )
    if (stage.isClosed || stage.stoppedBy) return
    if (!isQuiet) break
    if (startDrawing(stage, drawings)) continue
    const seen = activity.beats
    await arrangeSites(stage)
    // What lies under a resting pointer changes as the tree does. Once is enough: a hover style may move it again.
    if (stage.pointer && 'screen' in stage.pointer && !stage.drag) {
      await refreshHover(stage, false)
      await arrangeSites(stage)
    }
    if (startDrawing(stage, drawings) || wakeWaiters(stage)) continue
    ageToasts(stage)
    if (activity.beats === seen) return
  }
  reportLoop(stage)
}

export type Settler = {
  /** The session's one wait: until the mods are idle and every site is drawn. Callers at the same time share it. */
  settle(): Promise<void>
  /** For the world's own waits: the mods' idleness, with any call that is waiting on a drawing answered first. */
  idle(): Promise<void>
}

export function createSettler(stage: Stage): Settler {
  let running: Promise<void> | undefined
  const run = async (): Promise<void> => {
    try {
      await runToRest(stage)
    } catch (error) {
      if (!stage.isClosed && !stage.stoppedBy) throw error
    } finally {
      running = undefined
    }
  }
  const settle = (): Promise<void> => {
    stage.activity.beat()
    return (running ??= run())
  }
  const idle = async (): Promise<void> => {
    await stage.runtime.idle()
    // A wait that is under way may be waiting for this very caller.
    if (stage.drawnWaiters.length > 0 && !running) await settle()
  }
  return { settle, idle }
}
