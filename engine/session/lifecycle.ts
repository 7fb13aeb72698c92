import type { LoadedMod } from '../loader/loaded-mod.ts'
import { Problem } from '../protocol/problem.ts'
import type { Surface } from '../protocol/surface.ts'
import type { Next } from '../world/world-contract.ts'
import { unmountSite } from './arrange-sites.ts'
import { describedCommands } from './completions.ts'
import { asShown } from './connect-session.ts'
import { isHooked, isOutdated } from './draw-site.ts'
import { DrawingRound } from './drawing-round.ts'
import { placeWaitingPanes } from './panes.ts'
import { viewportOf } from './plan-sites.ts'
import { compileShaders } from './play-shader.ts'
import type { Props } from './site.ts'
import { createStage, type Shared, type Stage } from './stage.ts'
import { wait } from './wait.ts'

/** A mod that changes an option each time that it starts would otherwise never come to rest. */
const MOST_RELOADS = 20

const clientOf = ({ surface }: Stage): Props => ({ surface, clientId: `${surface}-1` })

/** An app joins the session, and the one copy of the mods draws for it too. */
export async function attach(shared: Shared, surface: Surface): Promise<void> {
  const { stages, mods } = shared
  if (stages.on(surface)) return
  const stage = surface === stages.own.surface ? stages.own : createStage(shared, surface)
  stages.attach(stage)
  placeWaitingPanes(shared)
  await mods.world.raise('session.attach', { ...clientOf(stage), viewport: viewportOf(stage) })
}

function takeDown(stage: Stage): void {
  for (const site of stage.sites.all) unmountSite(stage, site)
  stage.stages.detach(stage)
}

export async function detach({ stages, mods }: Shared, surface: Surface): Promise<void> {
  const stage = stages.on(surface)
  if (!stage) throw notAttached(surface)
  takeDown(stage)
  await mods.world.raise('session.detach', { ...clientOf(stage), reason: 'detach' })
}

export const notAttached = (surface: Surface): Problem =>
  new Problem(`${surface} is not attached to this session.`, { fix: `Put { attach: '${surface}' } before this step.` })

/** Whether the terminal draws again once `session.start` has ended is a race, unless the mod invalidates. It does here. */
async function drawAfterStart(stage: Stage): Promise<void> {
  const unasked = stage.sites.shown.filter(site => isHooked(stage, site) && !site.needs && !isOutdated(stage, site))
  for (const site of unasked) site.needs = 'answer'
  await wait(stage, { draws: true })
}

function forgetConversation({ mods, extras, notices }: Shared): void {
  mods.runtime.emptyState()
  extras.dropRows()
  notices.dropToasts()
}

/** The terminal draws before `session.start`. The apps attach after it. */
export async function start(stage: Stage): Promise<void> {
  const { mods, isTerminal, surface, options, work } = stage
  if (isTerminal && !options.story.test) {
    await work.because('step', () => wait(stage, { draws: true, holdsClock: true }))
  }
  await mods.world.start({
    runtime: () => mods.runtime,
    rest: next => wait(stage, { draws: false, next }),
    settle: next => settle(stage, next),
    startDrawing: () => new DrawingRound(stage).start(),
    onStarted() {
      if (mods.runtime.hears('command.describe')) work.launch(describedCommands(stage))
      return isTerminal ? drawAfterStart(stage) : attach(stage, surface)
    },
    onCleared: () => forgetConversation(stage),
  })
}

/** As a save does: `$.state`, the store, panes, focus and scroll stay, and the module starts again. */
export async function reload(shared: Shared, saved?: LoadedMod): Promise<void> {
  if (saved) await compileShaders([saved])
  await replace(shared, saved && asShown(shared.options, saved))
}

/** Waits and draws. A mod whose options have changed is reloaded as soon as all is at rest. */
export function settle(shared: Shared, next?: Next): Promise<void> {
  let reloads = 0
  const goOn = async (): Promise<boolean> => {
    const { outdated } = shared.mods
    if (!outdated || reloads++ >= MOST_RELOADS) return (await next?.()) ?? false
    await replace(shared, outdated)
    return true
  }
  return wait(shared, { draws: true, next: goOn })
}

async function replace({ mods, stages, extras }: Shared, mod?: LoadedMod): Promise<void> {
  const replaced = await mods.reload(mod)
  if (extras.theme && replaced.includes(extras.theme.plugin)) extras.setTheme(undefined)
  for (const site of stages.all.flatMap(({ sites }) => sites.all)) site.needs = 'answer'
  await mods.world.restart(replaced)
}

export async function exit({ mods, stages }: Shared): Promise<void> {
  const apps = stages.all.filter(({ isTerminal }) => !isTerminal)
  await mods.world.end(apps.map(stage => ({ ...clientOf(stage), reason: 'end' })))
  for (const stage of stages.all) takeDown(stage)
}
