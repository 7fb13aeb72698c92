import { EVENTS } from '../catalog/events.ts'
import type { Registration } from '../host/host-contract.ts'
import type { InlineInput, InlineTest, TaskFixture } from '../protocol/inline-test.ts'
import { Problem } from '../protocol/problem.ts'
import type { Player } from '../steps/player.ts'
import { parseLine } from '../transcript/entry.ts'
import { type Fields, fieldsOf } from '../protocol/fields.ts'
import { asBlocks } from '../transcript/fields.ts'
import type { PlainCall, PlainLine } from '../transcript/plain-lines.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import type { Scene } from './set-scene.ts'
import { describesCall, subjectOf } from './subject-of.ts'
import { toolCallOf } from './tool-call.ts'
import type { Sighting, Witness } from './witness.ts'

/** Ends a turn as the model would, where it would otherwise count as interrupted. */
const LAST_WORD: PlainLine = { assistant: 'Done.' }

function taskCall(task: TaskFixture, index: number): PlainCall {
  const input = typeof task === 'string' ? { subject: task } : task
  const result = { task: { id: String(index + 1), subject: input.subject } }
  return { tool: 'TaskCreate', input: { description: '', ...input }, result }
}

function endsTurn(line: PlainLine | undefined): boolean {
  const { assistant, type, message } = fieldsOf(typeof line === 'string' ? parseLine(line) : line)
  const calls = asBlocks(fieldsOf(message).content).some(block => block.type === 'tool_use')
  return assistant !== undefined || type === 'system' || (type === 'assistant' && !calls)
}

const finished = (lines: PlainLine[]): PlainLine[] => (endsTurn(lines.at(-1)) ? lines : [...lines, LAST_WORD])

/**
 * The rules allow, so that a guard which has stopped asking fails its test. They ask when the hook under test is there
 * to answer the dialog.
 */
function permissionFor({ input, explicit }: InlineTest, hooks: Registration[]): 'allow' | 'ask' | 'deny' {
  const answersDialog = explicit || hooks.some(({ pattern }) => pattern === 'classic.PermissionRequest')
  return input?.permission ?? (answersDialog ? 'ask' : 'allow')
}

/** A call's fields, in the shape that a raw event has them. */
function callFields(event: string, { tool, input, output, result = output, error }: PlainCall): Fields {
  const tool_use_id = 'toolu_inline'
  if (event === 'tool.check' || event === 'tool.judge') return { tool, input, tool_use_id }
  if (event === 'tool.run' || event === 'classic.PreToolUse') return { ...input, tool, tool_use_id }
  const ending = error === undefined ? { tool_response: result } : { error }
  return event.startsWith('classic.') ? { tool_name: tool, tool_input: input, tool_use_id, ...ending } : {}
}

/** A raw `tool.call` goes the whole way that any call does. */
function spellOut(input: InlineInput): InlineInput {
  if (input.event !== 'tool.call') return input
  const { tool = input.tool, tool_use_id: _id, ...given } = input.input ?? {}
  return { ...input, event: undefined, tool: tool as string | undefined, toolInput: { ...input.toolInput, ...given } }
}

/** No hook hears a misspelt event, so its test would pass as an allow. */
function refuseUnknownEvent(event: string, hooks: Registration[]): void {
  const known = [...EVENTS.keys(), ...hooks.map(({ pattern }) => pattern)]
  if (known.includes(event)) return
  throw new Problem(`No event is named "${event}".`, { fix: didYouMean(event, known) ?? 'Check its name.' })
}

function lastOf(sightings: Sighting[], subject: string): Sighting | undefined {
  if (subject === 'transcript') return sightings.findLast(({ hooks }) => hooks.length > 0) ?? sightings.at(-1)
  const byLine = sightings.filter(({ event }) => event === subject).sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
  return byLine.at(-1)
}

/** Plays a test's input after its story. Gives nothing when there is no input, or a hook never finished with it. */
export async function playInput(
  player: Player,
  { test, scene, witness }: { test: InlineTest; scene: Scene; witness: Witness },
): Promise<Sighting | undefined> {
  const input = spellOut(scene.input)
  const subject = subjectOf(input)
  if (subject === undefined) return undefined
  const { event, prompt, tasks = [], transcript, answer = [] } = input
  const { registrations } = await player.inspect()
  if (event !== undefined) refuseUnknownEvent(event, registrations)
  const call = describesCall(input) ? toolCallOf(input, scene.file, registrations) : undefined
  const history = Array.isArray(transcript) ? transcript : []
  const own: PlainLine[] = event !== undefined ? [] : call ? [call] : prompt === undefined ? [] : [{ user: prompt }]
  const isRecordingLast = subject === 'transcript' && typeof transcript === 'string' && tasks.length === 0
  const lines = isRecordingLast || (event !== undefined && history.length === 0) ? [] : finished([...history, ...own])

  if (!isRecordingLast) witness.startAfresh()
  await player.direct(async world => {
    await world.play(tasks.map(taskCall), { isUnheard: true })
    world.setPermission(permissionFor(test, registrations))
    await world.play(lines)
    if (event === undefined) return
    witness.startAfresh()
    witness.singledOut = event
    await world.raise(event, { ...(call && callFields(event, call)), ...input.input })
  })
  for (const text of [answer].flat()) if (player.frame().question) await player.step({ answer: text })
  return player.frame().question ? undefined : lastOf(witness.sightings, subject)
}
