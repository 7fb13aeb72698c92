import { relative } from 'node:path'
import type { InlineTest } from '../protocol/inline-test.ts'
import { Problem } from '../protocol/problem.ts'
import { SURFACES } from '../protocol/surface.ts'
import type { TestRecord } from '../protocol/test-record.ts'
import { drawnText, type Eye } from './drawn-text.ts'
import { judgeDrawing, type Showing } from './judge-drawing.ts'
import { judgedEvents, judgeReplay } from './judge-replay.ts'
import { judgeVerdict } from './judge-verdict.ts'
import { mentions, quote, showPattern } from './pattern.ts'
import { type Cast, type Performance, playScene } from './play-scene.ts'
import { isAbsent, type Origin, type Scene, setScene } from './set-scene.ts'
import { isDrawing } from './subject-of.ts'
import type { Sighting } from './witness.ts'

export type Judgement = Pick<TestRecord, 'status' | 'reason' | 'places' | 'advice'>
export type Company = Cast & { eye: Eye }

const LISTED_FIXTURES = 3

/** A `.catch` that stops the event is a guard working. One that lets it through hides a crash. */
function refuseHiddenFailure({ event, error, hooks, verdict }: Sighting): void {
  if (error !== undefined) throw new Problem(`${event} ended in an error: ${error}`)
  const failed = hooks.find(run => run.failed)
  if (!failed || verdict.block !== undefined || verdict.ask?.isOwn || verdict.warn !== undefined) return
  throw new Problem(`${failed.plugin}: a hook failed in ${event}, and its .catch let the event through.`, {
    place: failed.place,
    fix: 'Remove the .catch for a moment to see the error.',
  })
}

function missedNotice(test: InlineTest, { witness, sighting }: Performance): string | undefined {
  const notices = witness.notices.slice(sighting?.firstNotice)
  for (const kind of ['toast', 'log'] as const) {
    const [pattern, shown] = [test[kind], notices.filter(notice => notice.kind === kind).map(({ text }) => text)]
    if (pattern === undefined || shown.some(text => mentions(text, pattern))) continue
    return `No ${kind} matches ${showPattern(pattern)}. The mod showed ${quote(shown.join('\n'))}.`
  }
  return undefined
}

/** What may explain a failure, besides the hook. */
function hintsFor({ expect }: InlineTest, { witness, sighting }: Performance): string[] {
  const notice = witness.notices[sighting?.firstNotice ?? 0]
  const isUntouched = sighting !== undefined && sighting.hooks.length > 0 && Object.keys(sighting.verdict).length === 0
  return [
    expect === 'warn' &&
      notice &&
      `A warning is context for the model. To test the ${notice.kind} ${quote(notice.text)}, expect allow with a ${notice.kind} pattern.`,
    expect === 'ask' && isUntouched && "For a call that Claude Code itself would ask about, add permission: 'ask'.",
    ...witness.missing
      .slice(0, LISTED_FIXTURES)
      .map(({ event, world }) => `$.${event} had no fixture. story.world could hold ${JSON.stringify(world)}`),
  ].filter(hint => typeof hint === 'string')
}

function conclude(test: InlineTest, played: Performance, miss: string | undefined): Judgement {
  const reason = miss ?? missedNotice(test, played)
  if (reason === undefined) return { status: 'pass' }
  return { status: 'fail', reason: [reason, ...hintsFor(test, played)].join('\n') }
}

async function judgeEvents(test: InlineTest, scene: Scene, cast: Cast): Promise<Judgement> {
  const played = await playScene(test, scene, scene.story.surfaces?.[0] ?? 'terminal', cast)
  const { witness, sighting, frame } = played
  if (frame.question) {
    const reason = `The mod is waiting for an answer to ${quote(frame.question.text)}. Give one as input.answer.`
    return { status: 'fail', reason }
  }
  let judgement: Judgement
  if (test.replay === undefined) {
    if (!sighting) throw new Problem('The event was never answered.', { fix: 'Check what its hook waits for.' })
    refuseHiddenFailure(sighting)
    judgement = conclude(test, played, judgeVerdict(test, sighting))
  } else {
    const judged = judgedEvents(test, witness.sightings)
    judged.forEach(refuseHiddenFailure)
    judgement = conclude(test, played, judgeReplay(test, judged))
  }
  return { ...judgement, advice: [...new Set(witness.faults.map(({ message }) => message))] }
}

async function judgeSurfaces(test: InlineTest, scene: Scene, { eye, ...cast }: Company): Promise<Judgement> {
  const named = test.surface ? [test.surface] : scene.story.surfaces
  const performances: Performance[] = []
  for (const surface of named ?? SURFACES) performances.push(await playScene(test, scene, surface, cast))
  const showings = performances.map(({ frame, witness }): Showing => ({
    surface: frame.surface,
    text: drawnText(frame, scene.story, eye),
    refusals: witness.faults,
    remarks: frame.remarks,
  }))
  const miss = judgeDrawing(test, showings, named !== undefined)
  const estimated = performances.filter(({ isEstimated }) => isEstimated).map(({ frame }) => frame.surface)
  const advice = estimated.length > 0 ? [`With no browser, boxes were estimated on ${estimated.join(', ')}.`] : []
  const { status, reason } = conclude(test, performances[0] as Performance, miss?.reason)
  if (status === 'pass') return { status, advice }
  const { fix, place } = miss?.fault ?? {}
  return { status, reason: [reason, fix, ...advice].filter(Boolean).join('\n'), places: place && [place] }
}

/** Throws a `Problem` when the test cannot be judged. */
export async function runTest(test: InlineTest, origin: Origin, company: Company): Promise<Judgement> {
  const scene = setScene(test, origin)
  const { transcript } = scene.story
  if (transcript !== undefined && isAbsent(transcript)) {
    const path = relative(origin.root, transcript)
    return { status: 'skip', reason: `There is no recording at ${path}. \`modstage import\` stores one.` }
  }
  return isDrawing(test) ? judgeSurfaces(test, scene, company) : judgeEvents(test, scene, company)
}
