import type { Frame } from '../protocol/frame.ts'
import type { Outcome } from '../protocol/outcome.ts'
import { composeFrame } from './compose-frame.ts'
import { hostedStartRemark } from './hosted-start.ts'
import { waitingReason } from './panes.ts'
import type { Stage } from './stage.ts'

/** Trees and props can be large, so they are compared by identity, and the rest by value. */
function isSameFrame(one: Frame, other: Frame): boolean {
  const rest = ({ sites, attached, ...frame }: Frame): string =>
    JSON.stringify([
      frame,
      attached?.length,
      sites.map(site => ({ ...site, tree: null, props: null, sources: null, program: site.program?.digest })),
    ])
  const isSameSite = ({ tree, props }: Frame['sites'][number], index: number): boolean =>
    tree === other.sites[index]?.tree && props === other.sites[index]?.props
  const isSameAttached = (frame: Frame, index: number): boolean => isSameFrame(frame, other.attached![index]!)
  return one.sites.every(isSameSite) && rest(one) === rest(other) && (one.attached ?? []).every(isSameAttached)
}

/** The frame as the person sees it, with what is said of panes that wait and of a mod that was stopped. */
function wholeFrame(stage: Stage): Frame {
  const { stoppedBy } = stage.mods
  const frame = composeFrame(stage)
  if (!stage.stages.has(stage)) {
    const why = stage.mods.world.hasEnded() ? 'The session has ended.' : `${stage.surface} is not attached.`
    return { ...frame, tabs: [], toasts: [], status: [], question: undefined, screen: undefined, remarks: [why] }
  }
  const hosted = frame.sites.some(({ plugins }) => plugins.length > 0) ? undefined : hostedStartRemark(stage)
  if (hosted) frame.remarks.push(hosted)
  if (stage.prompt.refusal) frame.remarks.push(stage.prompt.refusal)
  for (const { isPlaced, args } of stage.panes.all) {
    if (!isPlaced) frame.remarks.push(`A pane is open but not drawn: ${waitingReason(stage, args.id)}.`)
  }
  if (stoppedBy) for (const site of frame.sites) if (site.plugins.length > 0 || !site.tree) site.fault ??= stoppedBy
  return frame
}

/** What has happened since the last outcome. The frame is the same object as `before` when nothing has changed. */
export function takeOutcome(stage: Stage, before?: Frame): Outcome {
  const attached = stage.stages.all.filter(other => other !== stage).map(wholeFrame)
  const frame = { ...wholeFrame(stage), ...(attached.length > 0 && { attached }) }
  return { frame: before && isSameFrame(frame, before) ? before : frame, ...stage.report.take() }
}
