import type { Bundle, LoadedMod } from '../loader/loaded-mod.ts'
import type { Fields } from '../protocol/fields.ts'
import type { LogEntry } from '../protocol/log.ts'
import type { WindowState } from '../protocol/step.ts'
import type { Press } from '../protocol/tree.ts'
import type { ControlEvent } from './drawing/controls.ts'
import type {
  ClientAddress,
  ClientMessage,
  FloorCall,
  Registration,
  RenderRequest,
  RuntimeOptions,
  SiteAddress,
  Sleeper,
  StaleSite,
  TimerKind,
} from './host-contract.ts'
import type { InlineScan, TestFileEvent, TestFileRequest } from './kit/kit-contract.ts'
import type { CodeCounts } from './process/count-code.ts'
import type { PackedDrawing } from './process/packed-drawing.ts'

export type OpenRequest = Pick<RuntimeOptions, 'mods' | 'cwd' | 'options' | 'test' | 'isTraced'> & { listen: string[] }

/** Names one raise, and says what lies beneath its hooks when that is not the runtime's floor. */
export type Raising = { id: number; bottom?: 'floor' | 'note'; plugins?: string[] }

/** What the parent asks of one runtime in the child. */
export type RuntimeRequests = {
  start(): Promise<void>
  reload(mod: LoadedMod, changedOptions?: Fields): Promise<string[]>
  emptyState(): void
  raise(event: string, input: unknown, raising: Raising): Promise<unknown>
  render(request: RenderRequest): Promise<PackedDrawing>
  operate(event: ControlEvent, input: Fields, press: Press): Promise<unknown>
  drawClient(client: ClientAddress, size: { columns: number; rows: number }): Promise<PackedDrawing>
  sendToClient(client: ClientAddress, message: ClientMessage): void
  setWindow(state: WindowState): void
  unmount(site: SiteAddress): void
  state(): Fields
  sleepers(): Sleeper[]
  /** The floor's progress with one of the child's calls. */
  floorStep(call: number, step: FloorStep): void
}

export type FloorStep = { chunk: unknown } | { result: unknown } | { error: string }

/** What one runtime in the child tells its twin in the parent. */
export type RuntimeNotices = {
  /** `hook` is the event of the hook that made the call. Call 0 wants no answer. */
  floor(call: number, request: Omit<FloorCall, 'signal' | 'emit'> & { raising?: number }): void
  sleep(call: number, ms: number, kind?: TimerKind): void
  abort(call: number): void
  reached(raising: number, input: Fields): void
  chunk(raising: number, chunk: unknown): void
  log(entry: LogEntry): void
  heard(event: string, input: unknown): void
  stale(site: StaleSite): void
  registered(registrations: Registration[]): void
}

export type ChildMethods = {
  open(runtime: number, request: OpenRequest): void
  /** Each request carries the world's time, because a mod reads `Date` without waiting. */
  request(runtime: number, now: number, name: keyof RuntimeRequests, args: unknown[]): unknown
  close(runtime: number): void
  readExports(bundle: Bundle, names: string[]): Promise<Fields>
  ping(): void
  stockRealms(count: number): void
  startCounting(): Promise<void>
  stopCounting(): Promise<CodeCounts[]>
  runTestFile(run: number, request: TestFileRequest): Promise<void>
}

export type ParentMethods = {
  notice(runtime: number, name: keyof RuntimeNotices, args: unknown[]): void
  testEvent(run: number, event: TestFileEvent): void
  checkInline(source: string): Promise<InlineScan>
}
