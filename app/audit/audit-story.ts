import type { Frame, ScrollModel, Seat, SiteFrame } from '../../engine/protocol/frame.ts'
import { type Surface, THEMES } from '../../engine/protocol/surface.ts'
import { parseStep } from '../../engine/steps/kinds.ts'
import type { Player } from '../../engine/steps/player.ts'
import { outwaitSteps } from '../../engine/steps/sleeping-hooks.ts'
import { fingerprint } from './examine.ts'
import { neverStarts } from './rules/never-starts.ts'
import { siteNotRaised } from './rules/site-not-raised.ts'
import { unreachableRows } from './rules/unreachable-rows.ts'
import { sweepWidths } from './sweep.ts'
import type { Playing, Take } from './take.ts'

/** The person can expand a Desktop pane or minimise it, and a pane that asks for a seat can lose it to the dock. */
const OTHER_SEATS: Partial<Record<Surface, Seat[]>> = { terminal: ['dock'], desktop: ['dock', 'full', 'widget'] }

const paneOf = ({ sites }: Frame): SiteFrame | undefined => sites.find(({ region }) => region === 'pane')

function otherSeats({ story, surface }: Take, frame: Frame): Seat[] {
  const seat = paneOf(frame)?.seat
  if (!seat || seat === 'inline' || story.seat) return []
  return (OTHER_SEATS[surface] ?? []).filter(other => other !== seat)
}

function endingOf({ surface, sites }: Frame): string {
  const drawings = sites.flatMap(site => (site.tree && site.plugins.length > 0 ? fingerprint(site.tree, site) : []))
  return [surface, ...drawings, ...sites.flatMap(({ fault }) => fault?.message ?? [])].join()
}

/**
 * Checks each step of a story, in both themes and each seat, and sweeps its snapshots and its end. Gives the frame that
 * it ends on, unless there is no more to learn from there: found stories are many, and often end as one in `endings`
 * did. A written one may differ in a way that only a sweep shows.
 */
export async function auditStory(take: Take, endings: Set<string>): Promise<Frame | undefined> {
  const { route, story, surface, noteAll: each } = take
  const atEnd = (playing: Playing): Promise<void> => sweepWidths(take, playing)

  const end = await take.play(route, {
    isAsWritten: true,
    each,
    async atEnd(playing) {
      const [frame, { registrations }] = [playing.player.frame(), await playing.player.inspect()]
      if (story.origin !== 'written' && endings.size === endings.add(endingOf(frame)).size) return undefined
      const wait = outwaitSteps(await playing.player.sleepers())
      await atEnd(playing)
      return { frame, wait, hooks: registrations.filter(({ plugin }) => plugin === take.audit.mod.name) }
    },
  })
  for (const theme of take.mayReadTheme ? THEMES : []) {
    if (theme !== route.theme) await take.play({ ...route, theme }, { each })
  }
  if (!end) return undefined
  if (end.wait.length > 0)
    await take.play({ ...route, steps: [...route.steps, ...end.wait], isExplored: true }, { each })

  // Resizing moves focus and scroll, so each earlier snapshot is swept in a playing of its own.
  for (const [index, step] of route.steps.slice(0, -1).entries()) {
    if (parseStep(step).kind === 'snapshot')
      await take.play({ ...route, steps: route.steps.slice(0, index + 1) }, { atEnd })
  }
  for (const seat of otherSeats(take, end.frame)) {
    await take.play({ ...route, settings: { seat } }, { each, atEnd: seat === 'dock' ? atEnd : undefined })
  }

  const flaws = [...siteNotRaised(end.hooks, surface), ...(await neverStarts(take, end.hooks))]
  const scrollHook = end.hooks.find(({ pattern }) => pattern === 'ui.scroll')
  if (scrollHook && surface !== 'terminal') {
    const replay = <Result>(scroll: ScrollModel, then: (player: Player) => Promise<Result>) =>
      take.play({ ...route, settings: { scroll } }, { atEnd: ({ player }) => then(player) })
    flaws.push(...(await unreachableRows(replay, { place: scrollHook.place })))
  }
  for (const flaw of flaws) take.note({ flaw, frame: end.frame, site: paneOf(end.frame), route })
  return end.frame
}
