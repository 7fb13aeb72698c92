import { useSyncExternalStore } from 'react'
import type { Frame, SiteId } from '../../../engine/protocol/frame.ts'
import type { Cell, Rect } from '../../../engine/protocol/geometry.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { AuditReport } from '../../wire/reports.ts'
import type { LogLine, RequestName, Scene, ScrollRecord, Index, ToPage, Trouble } from '../../wire/messages.ts'
import { type Address, readAddress } from './address.ts'
import { currentVisit, type Visit } from './visit.ts'

export type BySurface<Value> = Partial<Record<Surface, Value>>
export type Inspection = Extract<ToPage, { type: 'inspection' }>['inspection']
/** A place in a site's body. Off the terminal, `path` is the element that the browser finds there. */
export type Probe = { surface: Surface; site: SiteId; cell: Cell; path?: NodePath }

export type State = Address &
  Visit & {
    /** `recording`: an exported page, which has no server. */
    link: 'connecting' | 'open' | 'lost' | 'recording'
    index?: Index
    scene?: Scene
    /** Goes up whenever the mod's files may have changed. */
    edition: number
    /** The mod is being started and replayed, so the frames are those of an earlier run. */
    isStarting: boolean
    frames: BySurface<Frame>
    /** The first frame with a mod's theme turns the Window view on, and later ones leave it as the person has it. */
    hasShownTheme?: boolean
    paneUse: BySurface<{ story: string; rows: number }>
    /** How each surface's replay differed from what was done. */
    differences: BySurface<string>
    inspections: BySurface<Inspection>
    log: LogLine[]
    /** Faults and missing fixtures, which outlive the log's limit. */
    alarms: LogLine[]
    scrolls: ScrollRecord[]
    trouble?: Trouble
    /** With no `findings` while it runs. */
    audit?: { edition: number } & Partial<AuditReport>
    progress: Partial<Record<RequestName, number>>
    notice?: { text: string }
    isSavingPicture?: boolean
    /** The surface that was used last, which the inspector shows. */
    active: Surface
    /** Where the pointer is on the stage, and where it last clicked. */
    probe?: Probe
    clicked?: Probe
    filters: { events: string; log: string }
    /** The element that is outlined on the stage. */
    outlined?: { surface: Surface; site: SiteId; box: Rect }
  }

export const EMPTY_STAGE = {
  scene: undefined,
  audit: undefined,
  frames: {},
  hasShownTheme: false,
  paneUse: {},
  isStarting: false,
  inspections: {},
  log: [],
  alarms: [],
  scrolls: [],
  trouble: undefined,
} satisfies Partial<State>

const address = readAddress(location.search)
const listeners = new Set<() => void>()
let state: State = {
  ...address,
  ...currentVisit(),
  ...EMPTY_STAGE,
  link: 'connecting',
  edition: 0,
  filters: { events: '', log: '' },
  progress: {},
  differences: {},
  active: address.view.surface ?? 'terminal',
}

/** The surface whose session draws the one that was used last. */
export const activeSession = ({ frames, active }: State): Surface => frames[active]?.attachedTo ?? active
export const activeInspection = (now: State): Inspection | undefined => now.inspections[activeSession(now)]

export const getState = (): State => state

export function setState(change: Partial<State>): void {
  state = { ...state, ...change }
  for (const listener of listeners) listener()
}

export function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** `select` must return a part of the state, or a primitive: never a new object. */
export const useStore = <Part>(select: (state: State) => Part): Part =>
  useSyncExternalStore(subscribe, () => select(state))
