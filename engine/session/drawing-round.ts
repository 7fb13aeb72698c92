import { arrangeSites, mountSites } from './arrange-sites.ts'
import { drawSite, isHooked, isOutdated } from './draw-site.ts'
import { pluginsHooking } from './hooked.ts'
import { refreshHover } from './locate.ts'
import { ageToasts } from './notices.ts'
import type { Site } from './site.ts'
import type { Shared, Stage } from './stage.ts'
import { raiseFault } from './transcript-rows.ts'

/** How often a site may be drawn for one cause. One that has looped before is cut short sooner. */
const MOST_DRAWINGS = { first: 50, again: 3 }

function reportLoop(shared: Shared, site: Site): void {
  const { component } = site.request
  const plugin =
    site.plugins[0] ?? pluginsHooking(shared.mods.runtime.registrations, component)[0] ?? shared.options.mod.name
  const reason = 'each drawing asks for another'
  raiseFault(shared, {
    kind: 'redraw-loop',
    plugin,
    event: 'ui.render',
    component,
    message: `${plugin}: ui.render (${component}) never settles: ${reason}`,
    reason,
    place: site.answer?.drawing.sources[''],
    fix: 'Call $.ui.invalidate or write $.state only when something has changed, and animate from $.clock.',
  })
}

async function arrange(stage: Stage): Promise<void> {
  const { pointer } = stage
  await arrangeSites(stage)
  // What lies under a resting pointer changes as the tree does. Once is enough: a hover style may move it again.
  if (!pointer.at || !('screen' in pointer.at) || pointer.drag) return
  const before = pointer.hover
  await refreshHover(stage, false)
  if (pointer.hover?.site !== before?.site || pointer.hover?.path !== before?.path) await arrangeSites(stage)
}

/** All the drawing that one cause leads to, on every surface. */
export class DrawingRound {
  readonly #shared: Shared
  readonly #counts = new Map<Site, number>()

  constructor(shared: Shared) {
    this.#shared = shared
  }

  /** Takes the drawing one step on, while the mods are idle. Says whether that has left anything to wait for. */
  async draw(): Promise<boolean> {
    const { work, stages, mods } = this.#shared
    if (this.start()) return true
    const { stirs } = work
    for (const stage of stages.all) await arrange(stage)
    if (this.start() || work.announceDrawn()) return true
    ageToasts(this.#shared)
    return work.stirs !== stirs || !mods.runtime.isIdle
  }

  /** Starts drawing each site that is out of date, and says whether there was one. */
  start(): boolean {
    let hasStarted = false
    for (const stage of this.#shared.stages.all) {
      mountSites(stage)
      for (const site of stage.sites.shown.filter(each => this.#isDue(stage, each))) {
        stage.work.launch(drawSite(stage, site))
        hasStarted = true
      }
    }
    if (hasStarted) this.#shared.work.noteDrawn(this.#shared.mods.world.clock.now())
    return hasStarted
  }

  #isDue(stage: Stage, site: Site): boolean {
    if (stage.work.isReplaying && !isHooked(stage, site)) return false
    if (isOutdated(stage, site)) site.needs = 'answer'
    if (!site.needs || (site.drawing && site.needs === 'fill')) return false
    const count = this.#counts.get(site) ?? 0
    const most = site.hasLooped ? MOST_DRAWINGS.again : MOST_DRAWINGS.first
    this.#counts.set(site, count + 1)
    if (count < most) return true
    Object.assign(site, { needs: undefined, hasLooped: true })
    if (count === most) reportLoop(stage, site)
    return false
  }
}
