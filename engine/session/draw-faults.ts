import type { Drawing } from '../host/host-contract.ts'
import { drawFailure } from '../protocol/draw-failure.ts'
import type { Fault } from '../protocol/fault.ts'
import { LIMITS } from '../protocol/limits.ts'
import { type NodePath, visitElements } from '../protocol/node-path.ts'
import { pngSides } from '../catalog/png-header.ts'
import { assembleTree, ENGINE_DRAWING } from './assemble-tree.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'
import { raiseFault } from './transcript-rows.ts'

const placeOf = ({ answer }: Site, path: NodePath): Fault['place'] => answer?.drawing.sources[path]

export function reportThrow(stage: Stage, site: Site, reason: string): Fault {
  const { plugins, address } = site
  const fault = { ...drawFailure({ plugins, ...address }, reason), place: placeOf(site, '') }
  raiseFault(stage, fault)
  return fault
}

/** Puts the engine's own drawing in place of the answer, so that only the next answer is tried again. */
export function abandonAnswer(stage: Stage, site: Site, reason: string): void {
  const hadOwnTree = site.plugins.length === 0
  const fault = reportThrow(stage, site, reason)
  const drawing: Drawing = { ...ENGINE_DRAWING, faults: [fault] }
  const answer = { drawing, props: site.answer?.props ?? site.request.props }
  const tree = hadOwnTree ? undefined : assembleTree(site, answer, stage.surface)
  Object.assign(site, { answer, tree, liveTree: tree, fault, ring: undefined })
  stage.work.stir()
}

/** Desktop takes a PNG of any size. Its `alt` stands in for one that we will not decode, and that must not pass. */
export function reportHugePictures(stage: Stage, site: Site): void {
  if (stage.surface !== 'desktop' || !site.tree) return
  visitElements(site.tree, (node, path) => {
    if (node.type !== 'Image' || !('png' in node.props.source)) return
    const sides = pngSides(node.props.source.png)
    if (Math.max(...sides) <= LIMITS.imageSide) return
    const { plugin } = node.image
    const { component } = site.request
    const reason = `an Image is ${sides.join(' by ')} pixels, and modstage decodes at most ${LIMITS.imageSide} a side`
    const message = `${plugin}: ui.render (${component}): ${reason}; its alt was drawn`
    const where = { event: 'ui.render', component, path, place: placeOf(site, path) }
    raiseFault(stage, { kind: 'hook-failed', plugin, ...where, message, reason, fix: 'Scale the picture to fit.' })
  })
}
