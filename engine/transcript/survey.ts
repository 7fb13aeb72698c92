import { hash } from 'node:crypto'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { interpret, isKnownType, parseLine, timeOf } from './entry.ts'
import type { Fields } from '../protocol/fields.ts'
import { asString, type Line } from './fields.ts'
import type { LineSource, Position } from './read-lines.ts'
import { RecentMap } from './recent-map.ts'

/** How many lines back a repeat, or the point of a rewind, is still recognised. */
const REMEMBERED_LINES = 50_000
const NAMED_LINES = 5
/** The `modstageFormat` that `modstage import` puts in a copy's first line. */
export const IMPORT_VERSION = 1

export type LineRange = { first: number; last: number }
export type Sidechain = { agentId: string; from: Position; last: number; at?: number }

/** What has to be known of a whole file before its first line can be replayed. */
export type Survey = {
  startedAt?: number
  cwd?: string
  sessionId?: string
  model?: string
  branch?: string
  /** Repeats, and branches that a rewind left behind, in order. */
  skipped: LineRange[]
  /** Subagents whose lines are in this file. */
  sidechains: Sidechain[]
  warnings: string[]
}

/** The lines from one prompt to the next, and the stretch that it carries on from. */
type Stretch = { first: number; parent: number }

function describeLines(lines: number[], count: number): string {
  const more = count > lines.length ? ` and ${count - lines.length} more` : ''
  return `${count === 1 ? 'line' : 'lines'} ${lines.join(', ')}${more}`
}

/** Counts the lines that were skipped for each reason, and keeps the first few of their numbers. */
function createTally() {
  const reasons = new Map<string, { lines: number[]; count: number }>()
  return {
    add(reason: string, line: number): void {
      const tally = reasons.get(reason) ?? { lines: [], count: 0 }
      reasons.set(reason, tally)
      if (tally.count++ < NAMED_LINES) tally.lines.push(line)
    },
    warnings: () =>
      [...reasons].map(([reason, { lines, count }]) => `Skipped ${describeLines(lines, count)}: ${reason}.`),
  }
}

/** Follows the last prompt back to the first. Whatever that path steps over was abandoned. */
function abandonedRanges(stretches: Stretch[]): LineRange[] {
  const ranges: LineRange[] = []
  for (let index = stretches.length - 1; index > 0;) {
    const { first, parent } = stretches[index] as Stretch
    if (parent < index - 1) ranges.unshift({ first: stretches[parent + 1]?.first ?? first, last: first - 1 })
    index = parent
  }
  return ranges
}

/** Compaction can write a line again under a new id, with the same parent, time and content. */
function twinKey(line: Line): string | undefined {
  const { parentUuid, timestamp, type, message } = line
  if (typeof parentUuid !== 'string' || typeof timestamp !== 'string' || !isMessage(line)) return undefined
  return hash('sha1', JSON.stringify([parentUuid, timestamp, type, message?.content]))
}

const isMessage = ({ type }: Fields): boolean => type === 'user' || type === 'assistant'

function refuse(file: string, line: number, cause: string): never {
  throw new Problem(`This is not a Claude Code transcript: ${cause}.`, {
    place: { file, line },
    fix: "Name a session's .jsonl file from ~/.claude/projects, or a copy that `modstage import` stored.",
  })
}

function refuseNewerFormat({ modstageFormat }: Fields, place: SourcePlace): void {
  if (typeof modstageFormat !== 'number' || modstageFormat <= IMPORT_VERSION) return
  const message = `This fixture is in format version ${modstageFormat}; this modstage reads version ${IMPORT_VERSION}.`
  throw new Problem(message, { place, fix: 'Update modstage.' })
}

export function surveyTranscript({ file, read }: LineSource): Survey {
  const survey: Survey = { skipped: [], sidechains: [], warnings: [] }
  const tally = createTally()
  const stretches: Stretch[] = [{ first: 1, parent: -1 }]
  const stretchOf = new RecentMap<number>(REMEMBERED_LINES)
  const twins = new RecentMap<true>(REMEMBERED_LINES / 10)
  const sidechains = new Map<string, Sidechain>()
  let nameless = 'sidechain'
  let first: number | undefined
  let broken: number | undefined
  let isRecognised = false
  let hasMessages = false

  function skipRepeat(number: number): void {
    const previous = survey.skipped.at(-1)
    if (previous?.last === number - 1) previous.last = number
    else survey.skipped.push({ first: number, last: number })
    tally.add('the same as an earlier line', number)
  }

  function noteSidechain(line: Fields, from: Position): void {
    if (line.agentId === undefined && !line.parentUuid) nameless = `sidechain-${from.line}`
    const agentId = asString(line.agentId) ?? nameless
    const sidechain = sidechains.get(agentId) ?? { agentId, from, last: 0, at: timeOf(line) }
    sidechains.set(agentId, { ...sidechain, last: from.line })
  }

  function notePrompt(line: Fields, number: number): void {
    const meaning = line.type === 'user' ? interpret(line)?.[0] : undefined
    if (meaning?.kind !== 'prompt') return
    // A parent that is unknown, or comes later and so could loop, makes a new root, which joins what came before it.
    const parent = meaning.origin.kind === 'composer' ? stretchOf.get(asString(line.parentUuid) ?? '') : undefined
    stretches.push({ first: number, parent: parent ?? stretches.length - 1 })
  }

  for (const { text, line: number, offset } of read()) {
    if (text === '') continue
    first ??= number
    if (broken !== undefined) tally.add('not a JSON object with a type', broken)
    const line = parseLine(text)
    broken = line ? undefined : number
    if (!line) {
      // One bad first line is forgiven, since `tail -c` leaves one.
      if (!isRecognised && number > first) refuse(file, first, `line ${first} is not a JSON object with a "type"`)
      continue
    }
    if (!isRecognised) refuseNewerFormat(line, { file, line: number })
    isRecognised = true
    if (!isKnownType(line.type)) tally.add('a type of line that modstage does not know', number)
    const uuid = asString(line.uuid)
    const twin = twinKey(line)
    const isRepeat = (uuid && stretchOf.get(uuid) !== undefined) || (twin && twins.get(twin))
    if (isRepeat) skipRepeat(number)
    else if (line.isSidechain === true) noteSidechain(line, { line: number, offset })
    else notePrompt(line, number)
    if (uuid && stretchOf.get(uuid) === undefined) stretchOf.set(uuid, stretches.length - 1)
    if (twin) twins.set(twin, true)
    hasMessages ||= isMessage(line) && line.message !== undefined
    survey.startedAt ??= timeOf(line)
    survey.cwd ??= asString(line.cwd)
    survey.sessionId ??= asString(line.sessionId)
    survey.branch ??= asString(line.gitBranch)
    const model = asString(line.message?.model)
    if (model !== '<synthetic>') survey.model ??= model
  }

  if (first === undefined) refuse(file, 1, 'it is empty')
  if (!isRecognised) refuse(file, first, `line ${first} is not a JSON object with a "type"`)
  if (!hasMessages) refuse(file, first, `neither line ${first} nor any after it is a user or assistant message`)
  if (broken !== undefined) tally.add('the last line is cut short', broken)
  const abandoned = abandonedRanges(stretches)
  const rewinds = abandoned.map(
    range =>
      `Skipped lines ${range.first} to ${range.last}: a rewind left them, and the replay follows the newer branch.`,
  )
  return {
    ...survey,
    skipped: [...survey.skipped, ...abandoned].sort((a, b) => a.first - b.first),
    sidechains: [...sidechains.values()],
    warnings: [...tally.warnings(), ...rewinds.slice(0, NAMED_LINES)],
  }
}
