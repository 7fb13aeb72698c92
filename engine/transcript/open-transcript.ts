import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { freezeDeeply } from '../protocol/freeze-deeply.ts'
import { Problem } from '../protocol/problem.ts'
import type { Beat, Subagent } from './beat.ts'
import { type Entry, interpret, parseLine, timeOf } from './entry.ts'
import { fieldsOf } from '../protocol/fields.ts'
import { asString } from './fields.ts'
import { groupBeats, type Tick } from './group-beats.ts'
import { fileLines, type LineSource } from './read-lines.ts'
import { type Sidechain, type Survey, surveyTranscript } from './survey.ts'

/** A conversation that has been checked, and can be streamed any number of times. */
export type Transcript = Pick<Survey, 'startedAt' | 'cwd' | 'sessionId' | 'model' | 'branch' | 'warnings'> & {
  file: string
  /** The main loop's and every subagent's, in time order. */
  beats(): Generator<Beat>
  countTurns(): number
}

/** A transcript up to this size is parsed once and kept. A larger one is streamed for each replay. */
const KEPT_BYTES = 4_000_000

type Loop = { at: number; beats(): Iterator<Beat> }

/** The main loop's entries, or with `sidechain` that subagent's. */
function* readEntries(source: LineSource, survey: Survey, sidechain?: Sidechain): Generator<Entry | Tick> {
  let at = sidechain?.at ?? survey.startedAt ?? 0
  let skip = 0
  for (const { text, line: number } of source.read(sidechain?.from)) {
    if (sidechain && number > sidechain.last) return
    while ((survey.skipped[skip]?.last ?? Infinity) < number) skip++
    const line = (survey.skipped[skip]?.first ?? Infinity) <= number ? undefined : parseLine(text)
    if (!line) continue
    const isOurs = sidechain
      ? (line.agentId ?? (line.isSidechain === true && sidechain.agentId)) === sidechain.agentId
      : line.isSidechain !== true
    if (!isOurs) continue
    at = timeOf(line) ?? at
    const [meaning, message] = interpret(line) ?? []
    const uuid = asString(line.uuid) ?? `line-${number}`
    if (meaning && message)
      yield { ...meaning, message, uuid, promptId: asString(line.promptId), line: number, at, saved: text }
    else if (line.type === 'api-request') yield { kind: 'tick', at, line: number }
  }
}

function sidechainLoops(source: LineSource, survey: Survey, known: Omit<Subagent, 'agentId'> = {}): Loop[] {
  return survey.sidechains
    .filter(({ from }) => !survey.skipped.some(({ first, last }) => first <= from.line && from.line <= last))
    .map(sidechain => ({
      at: sidechain.at ?? survey.startedAt ?? 0,
      *beats() {
        const agent = { ...known, agentId: sidechain.agentId }
        for (const beat of groupBeats(readEntries(source, survey, sidechain))) yield { ...beat, agent }
      },
    }))
}

/** A loop's file is first read when its time comes, so a session with many subagents holds few of them at once. */
function* mergeByTime(main: Iterator<Beat>, others: Loop[]): Generator<Beat> {
  const waiting = others.toSorted((a, b) => b.at - a.at)
  const open: { beat: Beat; rest: Iterator<Beat> }[] = []
  const pull = (rest: Iterator<Beat>, index = open.length): void => {
    const next = rest.next()
    if (!next.done) open.splice(index, 0, { beat: next.value, rest })
  }
  pull(main)
  while (open.length + waiting.length > 0) {
    const earliest = Math.min(...open.map(({ beat }) => beat.at))
    if ((waiting.at(-1)?.at ?? Infinity) <= earliest) {
      pull((waiting.pop() as Loop).beats())
      continue
    }
    const index = open.findIndex(({ beat }) => beat.at === earliest)
    const [{ beat, rest }] = open.splice(index, 1) as [(typeof open)[number]]
    yield beat
    pull(rest, index)
  }
}

function assemble(source: LineSource, survey: Survey, subagents: Loop[]): Transcript {
  const main = () => groupBeats(readEntries(source, survey))
  let turns: number | undefined
  return {
    ...survey,
    file: source.file,
    beats: () => mergeByTime(main(), [...sidechainLoops(source, survey), ...subagents]),
    countTurns() {
      if (turns !== undefined) return turns
      turns = 0
      for (const { kind } of main()) if (kind === 'turn-start') turns++
      return turns
    },
  }
}

export const readTranscript = (source: LineSource): Transcript => assemble(source, surveyTranscript(source), [])

/** The same transcript, parsed once. Every replay then gets the same objects, so they are frozen. */
export function keepBeats(transcript: Transcript): Transcript {
  let kept: Beat[] | undefined
  return {
    ...transcript,
    *beats() {
      yield* (kept ??= [...transcript.beats()].map(freezeDeeply))
    },
  }
}

/** `NAME.jsonl` keeps its subagents in `NAME/subagents/`. */
export function subagentFiles(file: string): string[] {
  const folder = join(dirname(file), basename(file).replace(/\.\w+$/, ''), 'subagents')
  try {
    const names = readdirSync(folder).filter(name => /^agent-.+\.jsonl$/.test(name))
    return names.sort().map(name => join(folder, name))
  } catch {
    return []
  }
}

function readAgentNotes(file: string): Omit<Subagent, 'agentId'> {
  try {
    const notes = fieldsOf(JSON.parse(readFileSync(file.replace(/\.jsonl$/, '.meta.json'), 'utf8').trim()))
    return {
      toolUseId: asString(notes.toolUseId),
      type: asString(notes.agentType),
      description: asString(notes.description),
      isBackground: notes.requestShape === 'background',
    }
  } catch {
    // Older versions wrote no such file. The call that spawned the agent says the same.
    return {}
  }
}

function readFiles(file: string): Transcript {
  const source = fileLines(file)
  const survey = surveyTranscript(source)
  const subagents = subagentFiles(file).flatMap(agentFile => {
    const warn = (text: string) => survey.warnings.push(`${basename(agentFile)}: ${text}`)
    try {
      const lines = fileLines(agentFile)
      const agentSurvey = surveyTranscript(lines)
      agentSurvey.warnings.forEach(warn)
      const sidechains = agentSurvey.sidechains.filter(
        ({ agentId }) => !survey.sidechains.some(inMainFile => inMainFile.agentId === agentId),
      )
      return sidechainLoops(lines, { ...agentSurvey, sidechains }, readAgentNotes(agentFile))
    } catch (error) {
      if (!(error instanceof Problem)) throw error
      warn(`Skipped. ${error.message}`)
      return []
    }
  })
  return assemble(source, survey, subagents)
}

/** Each surface replays the same file, which need only be surveyed once. */
let latest: { stamp: string; transcript: Transcript } | undefined

/** Throws a `Problem` that names a line when the file is no transcript. */
export function openTranscript(file: string): Transcript {
  let bytes = 0
  const stamp = [file, ...subagentFiles(file)]
    .map(path => {
      try {
        const { size, mtimeMs } = statSync(path)
        bytes += size
        return `${path} ${size} ${mtimeMs}`
      } catch {
        return path
      }
    })
    .join()
  if (latest?.stamp !== stamp) {
    const transcript = readFiles(file)
    latest = { stamp, transcript: bytes <= KEPT_BYTES ? keepBeats(transcript) : transcript }
  }
  return latest.transcript
}
