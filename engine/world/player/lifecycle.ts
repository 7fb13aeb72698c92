import { isHosting } from '../../protocol/surface.ts'
import type { Fields } from '../../protocol/fields.ts'
import { transcriptPathOf } from '../sample/home.ts'
import { raiseClassic, type Parts } from './parts.ts'

/** All the hooks of the last `session.end` share this long. */
const ENDING_MS = 1500

/** Raises `session.state` if it has changed. Nothing waits for its hooks. */
export function announceState({ raiser, conversation }: Parts): void {
  const { state } = conversation
  if (state.status === conversation.announcedStatus) return
  conversation.announcedStatus = state.status
  void raiser.raise('session.state', state)
}

export function awaitPerson<Answer>(parts: Parts, answer: Promise<Answer>): Promise<Answer> {
  const count = (by: number): void => {
    parts.conversation.openQuestions += by
    announceState(parts)
  }
  count(1)
  return answer.finally(() => count(-1))
}

/** Only the terminal keeps a mod's log lines in the conversation. */
export function appendNotice({ raiser, conversation, setting }: Parts, text: string): void {
  if (isHosting(setting.options.surface) || !raiser.hears('session.append')) return
  const message = { type: 'system', name: 'informational', content: [{ type: 'text', text }] }
  void raiser.raise('session.append', {
    message,
    door: 'notice',
    origin: { kind: 'engine' },
    uuid: conversation.mintId(),
  })
}

export const announceNotification = (parts: Parts, message: string, title: string): Promise<unknown> =>
  raiseClassic(parts, 'Notification', { message, title, notification_type: 'plugin_notification' }, {})

/** Raises `session.start`: for every mod, or after a reload for those that were loaded afresh. */
export async function startMods(parts: Parts, reloaded?: string[]): Promise<void> {
  const { raiser, setting } = parts
  const isHosted = isHosting(setting.options.surface)
  const input = { cwd: setting.cwd, surface: isHosted ? null : 'terminal', isInteractive: !isHosted }
  const start = (): Promise<unknown> => raiser.raise('session.start', input, { plugins: reloaded })
  const startClassic = (): Promise<unknown> =>
    raiseClassic(parts, 'SessionStart', { source: 'startup', ...(!isHosted && { model: setting.model }) }, {})
  await raiser.until(async () => {
    if (reloaded) return start()
    // A hook that `session.start` registers hears the start that it missed.
    if (!raiser.hears('classic.SessionStart')) return start().then(startClassic)
    return isHosted ? startClassic().then(start) : Promise.all([start(), startClassic()])
  })
}

async function raiseEnd(parts: Parts, reason: string): Promise<void> {
  const { sessionId } = parts.setting
  await raiseClassic(parts, 'SessionEnd', { reason }, {})
  await parts.raiser.raise('session.end', { reason, sessionId, resume: { id: sessionId } })
}

/** The floor of a `session.load` with no messages: another session, in the same process and with the same modules. */
export async function clearSession(parts: Parts): Promise<Fields> {
  const { raiser, conversation, setting, files } = parts
  await raiseEnd(parts, 'clear')
  conversation.clear()
  setting.sessionId = conversation.mintId()
  setting.transcriptPath = transcriptPathOf(setting.cwd, setting.sessionId)
  files.addLive(setting.transcriptPath, () => conversation.history.savedText())
  raiser.mods?.onCleared?.()
  await raiseClassic(parts, 'SessionStart', { source: 'clear', model: conversation.ledger.model }, {})
  return { id: setting.sessionId }
}

/** `/clear`. Resolves with a hook's reason when it kept the conversation. */
export async function askToClear(parts: Parts): Promise<string | undefined> {
  const { result } = await parts.raiser.raise('session.load', { messages: [] }, { core: () => clearSession(parts) })
  return result?.skip
}

/** `leaving` has the input of `session.detach` for each app that is still attached. */
export async function endSession(parts: Parts, leaving: Fields[]): Promise<void> {
  const { raiser, setting, conversation } = parts
  const end = async (): Promise<void> => {
    for (const client of leaving) await raiser.raise('session.detach', client)
    await raiseEnd(parts, isHosting(setting.options.surface) ? 'other' : 'prompt_input_exit')
  }
  await raiser.until(end, ENDING_MS)
  conversation.hasEnded = true
}
