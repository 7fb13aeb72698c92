import { existsSync, readFileSync } from 'node:fs'
import { expect, type Page, test } from '@playwright/test'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import type { HeardEvent, Said } from '../../engine/protocol/outcome.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Place, Step } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Player } from '../../engine/steps/player.ts'
import { makeSnapshotText } from '../snapshots/make-snapshot.ts'
import { formatOf, inFormat, TEXT_FORMAT } from '../snapshots/text-form/text-format.ts'
import { refusedClients, unexpectedFault } from '../snapshots/objection.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import type { OpenedStory, Point } from './fixture-contract.ts'
import { pointAt } from './point-at.ts'

export type Showing = {
  page: Page
  story: LoadedStory
  player: Player
  measure: Measure
  events: HeardEvent[]
  faults: Fault[]
  said: Said[]
  step(step: Step): Promise<void>
}

/** What a mouse reports for one notch. */
const NOTCH_PIXELS = 120

/** A baseline of an earlier format passes on what it holds, until `--update-snapshots` moves it on. */
function formatToMatch(name: string): number {
  const file = test.info().snapshotPath(name)
  const isKept = existsSync(file) && !['all', 'changed'].includes(test.info().config.updateSnapshots)
  return (isKept && formatOf(readFileSync(file, 'utf8'))) || TEXT_FORMAT
}

export function openedStory({ page, story, player, measure, events, faults, said, step }: Showing): OpenedStory {
  const surface = page.getByRole('region', { name: player.frame().surface, exact: true })
  const settled = (): Promise<void> => page.evaluate(() => window.capture.idle())
  const point = (place: Place): Promise<Point> => pointAt({ surface, frame: player.frame(), story, measure }, place)
  const hover = async (place: Place): Promise<void> => {
    const { x, y } = await point(place)
    await page.mouse.move(x, y)
    await settled()
  }

  return {
    surface,
    frame: () => player.frame(),
    events: name => events.filter(({ event }) => name === undefined || event === name),
    faults: () => [...faults],
    point,
    settled,
    hover,
    step,
    async click(place) {
      await hover(place)
      await page.mouse.down()
      await page.mouse.up()
      await settled()
    },
    async wheel(notches, place) {
      await hover(place)
      for (let notch = 0; notch < Math.abs(notches); notch++) {
        await page.mouse.wheel(0, Math.sign(notches) * NOTCH_PIXELS)
        await settled()
      }
    },
    async matchSnapshot(name) {
      const frame = player.frame()
      const objection = unexpectedFault(story, frame.surface, [...faults, ...refusedClients(frame)])
      if (objection) throw new Problem(objection.message, objection)
      const text = await makeSnapshotText(frame, story, measure, [{ step: undefined, events, said }])
      const file = `${safeName(name)}.${frame.surface}.txt`
      expect(inFormat(formatToMatch(file), text)).toMatchSnapshot(file)
    },
  }
}
