import { Problem } from '../../protocol/problem.ts'
import type { Place, Step } from '../../protocol/step.ts'
import type { ClientAct, LoadedStory } from '../../protocol/story.ts'
import type { Surface } from '../../protocol/surface.ts'
import { capturedSites } from '../../session/captured-sites.ts'
import { openPlayer } from '../../steps/player.ts'
import { findByKey } from '../../sites/find-element.ts'
import { shownBox } from '../../sites/hit-test.ts'
import { keyName, type KeyPress } from '../../sites/keys.ts'
import { asNumber } from '../../transcript/fields.ts'
import { isOnClient, type TestAct } from './test-acts.ts'
import type { StorySource } from './trial.ts'

/** A story draws every frame of an animation, which a test that runs it for a minute does not. */
const MAX_ADVANCE_MS = 2000

/** A story has no step for half a click, so a press takes with it the moves and the release that follow it. */
function takeRelease(press: ClientAct, rest: TestAct[]): ClientAct {
  let last = press
  for (let [next] = rest; next && isOnClient(next) && next.client === press.client; [next] = rest) {
    if (last.event.type === 'up' || (next.event.type !== 'move' && next.event.type !== 'up')) break
    last = next
    rest.shift()
  }
  return last
}

/**
 * The story, followed by a step for each of a test's acts on one surface. An act may need what the test did between
 * acts, which a story cannot repeat. The story then ends before it.
 */
export async function actOut(
  { host, mod, measure }: StorySource,
  story: LoadedStory,
  acts: TestAct[],
  surface: Surface,
): Promise<LoadedStory> {
  const player = await openPlayer({ host, mod, measure, story, surface, theme: 'dark' })
  const rest: TestAct[] = [...(story.steps ?? []), ...acts]
  let clicked: string | undefined

  /** A test counts cells from its Client's corner, and a story from the site's. */
  async function placeOf({ client, event }: ClientAct): Promise<Place> {
    const frame = player.frame()
    const [site] = capturedSites(frame, story)
    const found = findByKey(site?.tree, client)
    const box = site && found && shownBox(await measure(site, frame), found.path, site.view.offset)
    if (!box) throw new Problem(`No Client has the key "${client}".`)
    return [Math.ceil(box.left + (asNumber(event.x) ?? 0)), Math.ceil(box.top + (asNumber(event.y) ?? 0))]
  }

  async function stepsFor(act: TestAct): Promise<Step[]> {
    if (!isOnClient(act)) return ['advance' in act ? { advance: Math.min(act.advance, MAX_ADVANCE_MS) } : act]
    const { client, kind, event } = act
    if (kind === 'key') {
      // The kit hands a key straight to a Client. A person has to click it first.
      const focus = clicked === client ? [] : [{ click: { key: client } }]
      clicked = client
      return [...focus, { key: keyName(event as KeyPress).replace(/ $/, 'space') }]
    }
    if (event.type === 'move' || event.type === 'enter') return [{ hover: await placeOf(act) }]
    if (event.type !== 'down') return []
    clicked = client
    const [from, to] = [await placeOf(act), await placeOf(takeRelease(act, rest))]
    return [String(from) === String(to) ? { click: from } : { drag: [from, to] }]
  }

  const steps: Step[] = []
  try {
    for (let act = rest.shift(); act; act = rest.shift()) {
      for (const step of await stepsFor(act)) {
        await player.step(step)
        steps.push(step)
      }
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error
  } finally {
    player.close()
  }
  return { ...story, steps }
}
