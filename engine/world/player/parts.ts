import { isHosting } from '../../protocol/surface.ts'
import type { Beat, Subagent } from '../../transcript/beat.ts'
import type { Entry, Origin } from '../../transcript/entry.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { Conversation } from '../conversation/conversation.ts'
import type { FileTree } from '../files/file-tree.ts'
import type { Raiser } from '../raiser.ts'
import type { Setting } from '../setting.ts'
import type { PlayedEvent } from '../world-contract.ts'

/** What all that plays the conversation shares. */
export type Parts = {
  setting: Setting
  raiser: Raiser
  conversation: Conversation
  files: FileTree
  /** While there is one, a tool call needs the person's permission, and waits for it here. */
  permission?: Gate<void>
}

/** Where a turn comes from, which decides what a `prompt.submit` hook can do to it. */
export type ReelSource =
  /** It really happened, so the mod cannot stop it. */
  | { kind: 'recorded' }
  /** Its prompt has been through the hooks already. */
  | { kind: 'submitted' }
  /** `onLate` gets a prompt that the hooks let through only after the person had answered a question. */
  | { kind: 'typed'; onLate(text: string): void }

export type Gate<Value> = { opened: Promise<Value>; open(value: Value): void }

/** Holds an event's core open until the line that ends it is played. */
export function createGate<Value = void>(): Gate<Value> {
  let open: (value: Value) => void = () => {}
  const opened = new Promise<Value>(resolve => (open = resolve))
  return { opened, open }
}

export const agentField = (agent: Subagent | undefined): Fields => (agent ? { agentId: agent.agentId } : {})

/** What a session with no terminal tells a command of its window. */
const NO_TERMINAL = { isFullscreen: false, columns: 80 }

/** Where a line that the person sends now comes from, and the window that the engine knows of. */
export function senderOf({ options }: Setting): { origin: Origin; presentation: Fields } {
  const { surface, window } = options.acting()
  const { isFullscreen, columns } = isHosting(options.surface) ? NO_TERMINAL : window
  const isRemote = surface === 'mobile' || surface !== options.surface
  const kind = surface === 'terminal' ? 'composer' : isRemote ? 'bridge' : 'sdk'
  return { origin: { kind }, presentation: { isFullscreen, columns } }
}

export const raiseClassic = (
  { raiser, conversation }: Parts,
  name: string,
  fields: Fields,
  { agent, line }: Partial<Pick<Beat, 'agent' | 'line'>>,
): Promise<PlayedEvent<`classic.${string}`>> =>
  raiser.raise(`classic.${name}`, { ...conversation.classic(name, agent), ...fields }, { line })

/** Raises `session.append` for a line, which is part of the past from then on. */
export async function append(
  { raiser, conversation }: Parts,
  entry: Pick<Entry, 'message' | 'uuid' | 'saved'> & { line?: number },
  { door, origin = { kind: 'engine' }, agent }: { door: string; origin?: Origin; agent?: Subagent },
): Promise<void> {
  const { message, uuid, line } = entry
  await raiser.raise('session.append', { message, door, origin, uuid, ...agentField(agent) }, { line })
  conversation.historyOf(agent).add(entry)
}
