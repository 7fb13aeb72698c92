import type { Page } from '@playwright/test'
import type { Host } from '../../engine/host/host-contract.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Intent } from '../../engine/protocol/intent.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import type { HeardEvent, Said, Outcome } from '../../engine/protocol/outcome.ts'
import type { Step } from '../../engine/protocol/step.ts'
import { openPlayer, type Player } from '../../engine/steps/player.ts'
import { measureTerminal } from '../../renderers/terminal/screen/draw-screen.ts'
import { openCapturePage } from '../headless/browser/open-capture-page.ts'
import { chooseStory } from '../headless/choose-story.ts'
import type { OpenedStory, OpenOptions } from './fixture-contract.ts'
import { openedStory } from './opened-story.ts'

export type StoryOpener = { open(folder: string, options: OpenOptions): Promise<OpenedStory>; close(): void }

/** Shows one story at a time in a page: opening another ends the last. */
export function storyOpener(page: Page, host: Host): StoryOpener {
  let current: { player: Player; show(outcome: Outcome): Promise<void> } | undefined
  let prepared: Promise<void> | undefined

  const measure: Measure = (site, frame) =>
    frame.surface === 'terminal'
      ? measureTerminal(site, frame)
      : page.evaluate(json => window.capture.measure(JSON.parse(json)), JSON.stringify({ site, frame }))

  async function prepare(): Promise<void> {
    await page.exposeFunction('sendIntent', async (intent: Intent) => {
      const { player, show } = current ?? {}
      if (player && show) await show(await player.act(intent))
    })
    await openCapturePage(page)
  }

  function close(): void {
    current?.player.close()
    current = undefined
  }

  async function open(folder: string, options: OpenOptions): Promise<OpenedStory> {
    close()
    const [mod] = await Promise.all([loadMod(folder), (prepared ??= prepare())])
    const { surface = 'terminal' } = options
    const story = await chooseStory({ host, measure }, mod, options.story)
    const { theme = story.themes?.[0] ?? 'dark' } = options
    const player = await openPlayer({ host, mod, story, surface, theme, measure })

    const events: HeardEvent[] = []
    const faults: Fault[] = []
    const said: Said[] = []
    const show = (outcome: Outcome): Promise<void> => {
      events.push(...outcome.events)
      faults.push(...outcome.faults)
      said.push(...(outcome.said ?? []))
      return page.evaluate(json => window.capture.present(JSON.parse(json)), JSON.stringify(outcome.frame))
    }
    const step = async (played: Step): Promise<void> => show(await player.step(played))
    current = { player, show }
    await show(player.opening)
    for await (const { outcome } of player.play(story.steps ?? [])) await show(outcome)

    const opened = openedStory({ page, story, player, measure, events, faults, said, step })
    await opened.settled()
    return opened
  }

  return { open, close }
}
