import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { Device, ScrollModel } from '../protocol/frame.ts'
import type { Surface } from '../protocol/surface.ts'
import type { World } from '../world/world-contract.ts'
import type { SessionOptions } from './session-contract.ts'
import { Extras } from './state/extras.ts'
import { Focus } from './state/focus.ts'
import { Mods } from './state/mods.ts'
import { Notices } from './state/notices.ts'
import { Panes } from './state/panes.ts'
import { Pointer } from './state/pointer.ts'
import { Prompt } from './state/prompt.ts'
import { Report } from './state/report.ts'
import { Sites } from './state/sites.ts'
import { Stages } from './state/stages.ts'
import { Window } from './state/window.ts'
import { Work } from './state/work.ts'

/** The parts that a session has one of, however many surfaces it is drawn on. Each alone changes its state. */
export type Shared = Readonly<{
  options: SessionOptions
  mods: Mods
  work: Work
  report: Report
  panes: Panes
  notices: Notices
  extras: Extras
  stages: Stages
}>

/** A session as one surface has it. */
export type Stage = Shared &
  Readonly<{
    surface: Surface
    isTerminal: boolean
    device: Device
    scrollModel: ScrollModel
    window: Window
    sites: Sites
    focus: Focus
    pointer: Pointer
    prompt: Prompt
  }>

export const createShared = (options: SessionOptions, world: World, mods: LoadedMod[]): Shared => ({
  options,
  mods: new Mods(world, mods),
  work: new Work(),
  report: new Report(),
  panes: new Panes(),
  notices: new Notices(),
  extras: new Extras(),
  stages: new Stages(),
})

export function createStage(shared: Shared, surface: Surface): Stage {
  const { story } = shared.options
  const sites = new Sites()
  return {
    ...shared,
    surface,
    isTerminal: surface === 'terminal',
    device: story.device ?? {},
    scrollModel: surface === 'terminal' ? 'pointer' : (story.scroll ?? 'native'),
    window: new Window(story),
    sites,
    focus: new Focus(sites),
    pointer: new Pointer(),
    prompt: new Prompt(),
  }
}
