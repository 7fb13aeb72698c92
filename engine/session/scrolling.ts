import type { Cell } from '../protocol/geometry.ts'
import type { NodePath } from '../protocol/node-path.ts'
import { findByKey } from '../sites/find-element.ts'
import { boxOf } from '../sites/hit-test.ts'
import { type Block, clampOffset, offsetShowing, scrollsWith, type ScrollWindow } from '../sites/scroll.ts'
import { metricsOf, windowOf } from './measure-site.ts'
import type { Props, Site } from './site.ts'
import type { Stage } from './stage.ts'

/** What a move, a focus or a blit answers: nothing, or why not. */
export type Denial = { deny?: string }
export type ScrollArgs = { to: 'start' | 'end' | { key: string } | { requestId: string }; in?: string; block?: Block }
/** A mod that moves a window or the ring, and the mods whose hooks hear of it when not all do. */
export type Mover = { plugin: string; heardBy?: string[]; isAnswering?: boolean }
type Move = { by: number; origin: Props; pointer?: Cell; heardBy?: string[] }

export const PERSON = { kind: 'person' } as const
export const denialOf = (result: unknown): Denial => {
  const { deny } = (result ?? {}) as Denial
  return deny === undefined ? {} : { deny }
}

/** A move that the hooks heard of: they are asked to draw again. */
function moveWindow(site: Site, offset: number): void {
  if (offset === site.offset) return
  site.offset = offset
  site.needs = 'answer'
}

async function raiseScroll(stage: Stage, site: Site, window: ScrollWindow, move: Move): Promise<Denial> {
  const { by, origin, pointer } = move
  const { bodyRows, contentRows } = window
  const offset = clampOffset(site.offset + by, window)
  const input = { ...site.address, offset, by, bodyRows, contentRows, origin, ...(pointer && { pointer }) }
  const onReached = (reached: Props): void => {
    const landed = clampOffset(Number(reached.offset), window)
    if (landed === site.offset) return
    site.anchor = undefined
    moveWindow(site, landed)
  }
  return denialOf(await stage.mods.runtime.raise('ui.scroll', input, { onReached, plugins: move.heardBy }))
}

export type ScrollGesture = { by: (window: ScrollWindow) => number; pointer?: Cell }

/** The person's wheel, scroll key or drag of the thumb. */
export async function scrollSite(stage: Stage, site: Site, { by, pointer }: ScrollGesture): Promise<void> {
  const window = await windowOf(stage, site)
  const isNative = stage.scrollModel === 'native'
  if (window.lastOffset === 0 && (isNative || (pointer && site.request.component === 'AbovePrompt'))) {
    const fits = `The tree fits (${window.contentRows} of ${window.bodyRows} rows)`
    stage.report.explainSilence(
      isNative
        ? `${fits}, and native scrolling raises ui.scroll only while it overflows. Try scroll: 'pointer'.`
        : `${fits}, and the band raises ui.scroll for the wheel only while it overflows.`,
    )
    return
  }
  await raiseScroll(stage, site, window, { by: by(window), origin: PERSON, pointer: isNative ? undefined : pointer })
}

async function offsetFor(stage: Stage, site: Site, path: NodePath, block: Block): Promise<number> {
  const metrics = await metricsOf(stage, site)
  const box = boxOf(metrics, path)
  if (!box || !scrollsWith(box.path, metrics)) return site.offset
  return offsetShowing(box, block, site.offset, await windowOf(stage, site))
}

/** The engine's own move to show an element. No hook hears it, so the `scroll.offset` that was drawn goes stale. */
export async function reveal(stage: Stage, site: Site, path: NodePath): Promise<void> {
  if (!site.isWindowed) return
  const offset = clampOffset(await offsetFor(stage, site, path, 'nearest'), await windowOf(stage, site))
  if (offset !== site.offset) Object.assign(site, { offset, anchor: undefined })
}

/** Keeps the window on the tree after a redrawing: at its anchor, and never past the end. */
export async function holdWindow(stage: Stage, site: Site): Promise<void> {
  const { anchor } = site
  if (site.drawing || (site.offset === 0 && !anchor)) return
  const window = await windowOf(stage, site)
  const found = typeof anchor === 'object' && findByKey(site.tree, anchor.key)
  if (!found) {
    site.offset = anchor === 'end' ? window.lastOffset : clampOffset(site.offset, window)
    return
  }
  const wanted = await offsetFor(stage, site, found.path, anchor.block)
  if (wanted <= window.lastOffset) site.anchor = undefined
  moveWindow(site, clampOffset(wanted, window))
}

export const belongsTo = ({ request, plugins }: Site, plugin: string): boolean =>
  request.plugin === plugin || plugins.includes(plugin)

function revealRow(stage: Stage, requestId: string, isAnswering = false): Denial {
  const row = stage.sites.shown.find(({ request }) => request.requestId === requestId)
  if (!row) return { deny: `nothing is drawn as "${requestId}"` }
  if (row.isWindowed) return {}
  if (!isAnswering) return { deny: 'not person-initiated' }
  if (stage.isTerminal) stage.window.scrollBack(Math.max(0, -row.body.top))
  return {}
}

/** `$.ui.scroll` */
export async function scrollFor(
  stage: Stage,
  { plugin, heardBy, isAnswering }: Mover,
  args: ScrollArgs,
): Promise<Denial> {
  const { to, block = 'nearest' } = args
  await stage.work.drawn()
  if (typeof to === 'object' && 'requestId' in to) return revealRow(stage, to.requestId, isAnswering)
  const site = stage.sites.all.find(each => {
    const isNamed =
      args.in === undefined
        ? typeof to === 'object' && findByKey(each.tree, to.key)
        : each.request.requestId === args.in
    return each.isWindowed && belongsTo(each, plugin) && isNamed
  })
  if (!site) return { deny: `${plugin} draws no such site or element` }
  const anchor = typeof to === 'object' ? { key: to.key, block } : to === 'end' ? to : undefined
  if (!stage.sites.shown.includes(site)) {
    Object.assign(site, { anchor, offset: to === 'start' ? 0 : site.offset })
    return {}
  }
  const window = await windowOf(stage, site)
  const found = typeof to === 'object' && findByKey(site.tree, to.key)
  const edge = to === 'start' ? 0 : to === 'end' ? window.lastOffset : site.offset
  const wanted = found ? await offsetFor(stage, site, found.path, block) : edge
  const offset = clampOffset(wanted, window)
  const denial = await raiseScroll(stage, site, window, {
    by: offset - site.offset,
    origin: { kind: 'plugin', name: plugin },
    heardBy,
  })
  if (denial.deny !== undefined || site.offset !== offset) return denial
  const hasArrived = typeof to === 'string' || (found && wanted <= window.lastOffset)
  site.anchor = !hasArrived
    ? anchor
    : offset === window.lastOffset && to !== 'start' && (offset > 0 || to === 'end')
      ? 'end'
      : undefined
  return denial
}
