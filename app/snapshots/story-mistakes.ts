import { isDeepStrictEqual } from 'node:util'
import type { MissingFixture } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory, Mask } from '../../engine/protocol/story.ts'
import { SURFACES } from '../../engine/protocol/surface.ts'
import type { UnusedFixture } from '../../engine/protocol/world-fixture.ts'
import { measureTerminal } from '../../renderers/terminal/screen/draw-screen.ts'
import type { Headless } from '../headless/open-headless.ts'
import { expectsOn } from './objection.ts'
import type { Take } from './plan.ts'
import { type PlayedTake, type PlayOptions, playTake } from './play-take.ts'

/** What is a mistake only when it is so on each of a story's surfaces. */
type Lacks = Pick<PlayedTake, 'isBlank' | 'idleMasks' | 'unusedFixtures'>

const mistake = ({ file }: LoadedStory, message: string, fix: string): Problem =>
  new Problem(message, { place: file === undefined ? undefined : { file }, fix })

/** A program may stand in for a request or a tool, and so for each other. A file stands in only for a file. */
const couldBeFor = ({ event }: MissingFixture, { field }: UnusedFixture): boolean =>
  (field === 'files' ? /^fs\./ : /^(process|http|mcp)\./).test(event)

function strayFixture(story: LoadedStory, fixtures: UnusedFixture[], calls: MissingFixture[]): Problem | undefined {
  const pairs = fixtures.flatMap(fixture =>
    calls.filter(call => couldBeFor(call, fixture)).map(call => ({ call, fixture })),
  )
  const { call, fixture } = pairs.find(pair => pair.call.nearest === pair.fixture.summary) ?? pairs[0] ?? {}
  if (!call || !fixture) return undefined
  return mistake(
    story,
    `nothing answered $.${call.event} of ${call.summary}, and nothing used the ${fixture.field} fixture ${fixture.summary}`,
    `Correct that fixture, or take it out. This would answer the call: ${JSON.stringify(call.world)}`,
  )
}

/** Plays the other surfaces only while something is lacking, and with no browser: a run may have left them out. */
async function lacksEverywhere(take: Take, own: Lacks, headless: Headless, { grants }: PlayOptions): Promise<Lacks> {
  let { isBlank, idleMasks, unusedFixtures } = own
  for (const surface of take.story.surfaces ?? SURFACES) {
    if (surface === take.surface || (!isBlank && idleMasks.length + unusedFixtures.length === 0)) continue
    const other = await playTake({ ...take, surface }, { ...headless, measure: measureTerminal }, { grants }).catch(
      (error: unknown) => (error instanceof Problem ? undefined : Promise.reject(error)),
    )
    if (!other) continue
    // That surface's own take reports its fault.
    if (other.objection) return { isBlank: false, idleMasks: [], unusedFixtures: [] }
    isBlank &&= other.isBlank
    idleMasks = idleMasks.filter(mask => other.idleMasks.includes(mask))
    unusedFixtures = unusedFixtures.filter(one => other.unusedFixtures.some(its => isDeepStrictEqual(one, its)))
  }
  return { isBlank, idleMasks, unusedFixtures }
}

function blankStory(story: LoadedStory): Problem {
  const { site, advice } = story
  const lack = site
    ? `the story's site, ${site}, is never drawn on any of its surfaces`
    : "nothing is drawn or printed on any of the story's surfaces"
  const fix = 'Add the step that makes the mod draw. If it is meant to draw nothing, add "expect": { "blank": true }.'
  return mistake(story, lack, advice ?? fix)
}

const idleMask = (story: LoadedStory, mask: Mask): Problem =>
  mistake(
    story,
    `the mask ${JSON.stringify(mask)} hides nothing in any snapshot of the story`,
    'Correct it, or take it out. `modstage render --surface desktop` shows each key and text.',
  )

/** Throws a `Problem` when a story that played without a fault would not check what its author meant it to. */
export async function refuseMistakes(
  take: Take,
  played: PlayedTake,
  headless: Headless,
  options: PlayOptions,
): Promise<void> {
  const { story, surface } = take
  const isMeantBlank = expectsOn(story, surface)?.blank === true
  if (isMeantBlank && !played.isBlank) {
    const fix = 'Remove `expect`, or name the surfaces that stay blank in `expect.surfaces`.'
    throw mistake(story, 'the story expects nothing to be drawn or printed, and something was', fix)
  }
  const own: Lacks = {
    isBlank: played.isBlank && !isMeantBlank,
    idleMasks: played.idleMasks,
    unusedFixtures: played.unusedFixtures.filter(fixture => played.unanswered.some(call => couldBeFor(call, fixture))),
  }
  const { isBlank, idleMasks, unusedFixtures } = await lacksEverywhere(take, own, headless, options)
  const stray = strayFixture(story, unusedFixtures, played.unanswered)
  if (stray) throw stray
  if (isBlank) throw blankStory(story)
  if (idleMasks[0]) throw idleMask(story, idleMasks[0])
}
