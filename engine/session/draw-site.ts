import type { Extent } from '../protocol/room.ts'
import { isSameDrawing } from '../protocol/same-drawing.ts'
import type { ClientNode, Size, Tree } from '../protocol/tree.ts'
import { type Control, controlsOf, isA } from '../sites/controls.ts'
import { findStop, stopOf } from '../sites/focus-ring.ts'
import { boxOf } from '../sites/hit-test.ts'
import { clampOffset } from '../sites/scroll.ts'
import { assembleTree, drewSomething, ENGINE_DRAWING } from './assemble-tree.ts'
import { reportHugePictures } from './draw-faults.ts'
import { pluginsHooking } from './hooked.ts'
import { metricsOf, windowOf } from './measure-site.ts'
import { viewportOf } from './plan-sites.ts'
import { playShader } from './play-shader.ts'
import { addressOf, type Answer, type Props, type Site } from './site.ts'
import type { Stage } from './stage.ts'

/** A Client that takes its size from what it draws, and draws by its size, need never agree with itself. */
const SIZING_PASSES = 3

export const isHooked = (stage: Stage, { request }: Site): boolean =>
  !request.own && pluginsHooking(stage.mods.runtime.registrations, request.component).length > 0

const hasViewport = ({ request }: Site): boolean => request.component !== 'Placeholder'

/** Whether the hooks were last asked with other props, or at another width. */
export function isOutdated(stage: Stage, site: Site): boolean {
  const { asked } = site
  const { props } = site.request
  if (!asked || (hasViewport(site) && asked.viewportColumns !== viewportOf(stage).columns)) return true
  return asked.props !== props && JSON.stringify(asked.props) !== JSON.stringify(props)
}

async function propsToAsk(stage: Stage, site: Site): Promise<Props> {
  const { props, seat, room } = site.request
  const before = site.asked
  site.asked = { props, viewportColumns: viewportOf(stage).columns, rows: room.rows }
  // As recorded: the first time that a pane is seated inline it is told 0, though its window stays where it was.
  const isForgetful = stage.isTerminal && seat === 'inline' && !site.hasBeenInline
  site.hasBeenInline ||= seat === 'inline'
  if (!site.isWindowed) return props
  // A taller window is clamped to the tree that it has before the hooks are asked for the next.
  if (site.offset > 0 && before?.rows !== room.rows) site.offset = clampOffset(site.offset, await windowOf(stage, site))
  return { ...props, scroll: { ...(props.scroll as Props), offset: isForgetful ? 0 : site.offset } }
}

async function askHooks(stage: Stage, site: Site): Promise<Answer> {
  const { plugin, own } = site.request
  const props = await propsToAsk(stage, site)
  if (!isHooked(stage, site)) return { drawing: own ? { ...ENGINE_DRAWING, tree: own } : ENGINE_DRAWING, props }
  stage.report.countRedraw()
  const request = {
    ...site.address,
    surface: stage.surface,
    ...(hasViewport(site) && { viewport: viewportOf(stage) }),
    props,
  }
  return { drawing: await stage.mods.runtime.render({ ...request, ...(plugin !== undefined && { plugin }) }), props }
}

function show(stage: Stage, site: Site, answer: Answer): void {
  const tree = assembleTree(site, answer, stage.surface)
  Object.assign(site, { answer, liveTree: tree })
  if (!isSameDrawing(tree, site.tree)) site.tree = tree
  const parts = [answer.drawing, ...Array.from(site.clients.values(), ({ drawing }) => drawing ?? ENGINE_DRAWING)]
  site.fault = parts.find(part => !drewSomething(part) && part.faults.length > 0)?.faults[0]
  reportHugePictures(stage, site)
  site.pruneFields()
  for (const tell of site.onShown) tell()
  if (site.ring?.kind !== 'control') return
  const index = findStop(site.ring, site.stops, stage.isTerminal)
  const control = site.stops[index ?? -1]
  site.ring = control && stopOf(control, index ?? 0)
}

const clientsIn = (tree: Tree | undefined): Control<ClientNode>[] =>
  controlsOf(tree).filter(control => isA(control, 'Client'))

const cellsOf = (size: Size | undefined, otherwise: number): number => (typeof size === 'number' ? size : otherwise)

async function drawClient(stage: Stage, site: Site, control: Control<ClientNode>, size?: Extent): Promise<void> {
  const { plugin, key, node } = control
  const client = site.clients.get(addressOf(control)) ?? { size: site.request.room, lastCell: { column: 0, row: 0 } }
  const { columns, rows } = client.size
  client.size = size ?? { columns: cellsOf(node.props.width, columns), rows: cellsOf(node.props.height, rows) }
  site.clients.set(addressOf(control), client)
  client.drawing = await stage.mods.runtime.drawClient(
    { ...site.address, surface: stage.surface, plugin, key },
    client.size,
  )
}

/** Draws again each Client whose region turned out to be another size than it was told. */
async function resizeClients(stage: Stage, site: Site): Promise<boolean> {
  const clients = clientsIn(site.liveTree)
  if (clients.length === 0) return false
  const { answer } = site
  const metrics = await metricsOf(stage, site)
  if (site.answer !== answer) return false
  const redraws = clients.flatMap(control => {
    const box = boxOf(metrics, control.path)
    const told = site.clients.get(addressOf(control))?.size
    const size = box?.path === control.path && { columns: Math.floor(box.columns), rows: Math.floor(box.rows) }
    const isRight = !size || (size.columns === told?.columns && size.rows === told.rows)
    return isRight ? [] : drawClient(stage, site, control, size)
  })
  await Promise.all(redraws)
  return redraws.length > 0
}

/** Brings a site's tree up to date, and aborts a drawing that is under way. It ends when the hooks have answered. */
export async function drawSite(stage: Stage, site: Site): Promise<void> {
  const kept = site.needs === 'fill' ? site.answer : undefined
  site.needs = undefined
  const drawing = (site.drawing = { mark: stage.mods.world.clock.mark() })
  try {
    if (!kept) site.blits.clear()
    const answer = kept ?? (await askHooks(stage, site))
    if (site.drawing !== drawing) return
    if (site.request.component === 'Backdrop') playShader(stage, site, answer)
    const clients = clientsIn(answer.drawing.tree)
    const drawn = new Set(clients.map(addressOf))
    for (const address of site.clients.keys()) if (!drawn.has(address)) site.clients.delete(address)
    if (clients.length > 0) await Promise.all(clients.map(control => drawClient(stage, site, control)))
    show(stage, site, answer)
    for (let pass = 0; pass < SIZING_PASSES && (await resizeClients(stage, site)); pass++) show(stage, site, answer)
  } finally {
    if (site.drawing === drawing) site.drawing = undefined
  }
}
