import type { Frame } from '../protocol/frame.ts'
import type { Outcome } from '../protocol/outcome.ts'
import { composeFrame } from './compose-frame.ts'
import { waitingReason } from './panes.ts'
import type { Stage } from './stage.ts'

/** Trees and props can be large, so they are compared by identity, and the rest by value. */
function isSameFrame(one: Frame, other: Frame): boolean {
  const rest = ({ sites, ...frame }: Frame): string =>
    JSON.stringify([frame, sites.map(site => ({ ...site, tree: null, props: null, sources: null }))])
  const isSameSite = ({ tree, props }: Frame['sites'][number], index: number): boolean =>
    tree === other.sites[index]?.tree && props === other.sites[index]?.props
  return one.sites.every(isSameSite) && rest(one) === rest(other)
}

/** The frame as the person sees it, with what is said of panes that wait and of a mod that was stopped. */
export function wholeFrame(stage: Stage): Frame {
  const { stoppedBy } = stage.mods
  const frame = composeFrame(stage)
  for (const { isPlaced, args } of stage.panes.all) {
    if (!isPlaced) frame.remarks.push(`A pane is open but not drawn: ${waitingReason(stage, args.id)}.`)
  }
  if (stoppedBy) for (const site of frame.sites) if (site.plugins.length > 0 || !site.tree) site.fault ??= stoppedBy
  return frame
}

/** What has happened since the last outcome. The frame is the same object as `before` when nothing has changed. */
export function takeOutcome(stage: Stage, before?: Frame): Outcome {
  const frame = wholeFrame(stage)
  return { frame: before && isSameFrame(frame, before) ? before : frame, ...stage.report.take() }
}
